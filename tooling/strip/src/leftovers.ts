import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { leadsInto, type Plan } from './plan.js';
import { DEPENDENCY_FIELDS, isWithin, projectsOf, sourcesOf } from './workspace.js';

/** The modules that some code imports and that the plan deletes. */
export function doomedImports(plan: Plan, file: string, code: string): string[] {
  return ts
    .preProcessFile(code, true, true)
    .importedFiles.map(({ fileName }) => fileName)
    .filter((name) =>
      name.startsWith('.') ? leadsInto(plan, file, name) : plan.packages.some((each) => isWithin(name, each)),
    );
}

/**
 * What still needs the deleted parts, a line each. A build alone could miss it: turbo's cache sees only a package's
 * own files, so it would answer for a package that reaches into another by path.
 */
export function leftoversIn(copy: string, plan: Plan): string[] {
  const imports = sourcesOf(copy)
    .filter((file) => /\.[cm]?[jt]sx?$/.test(file))
    .flatMap((file) =>
      doomedImports(plan, file, readFileSync(join(copy, file), 'utf8')).map((name) => `${file} imports ${name}`),
    );
  const dependencies = projectsOf(copy)
    .filter(({ folder }) => isWithin(folder, 'packages'))
    .flatMap(({ folder, manifest }) =>
      plan.packages
        .filter((name) => DEPENDENCY_FIELDS.some((field) => name in (manifest[field] ?? {})))
        .map((name) => `${folder}/package.json depends on ${name}`),
    );
  return [...imports, ...dependencies];
}
