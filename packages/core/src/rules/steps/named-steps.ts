import jsTokens from 'js-tokens';

/** A token's text, or what stands between a pair of brackets. */
type Piece = string | Bracket;

interface Bracket {
  readonly opener: string;
  readonly pieces: Piece[];
}

/** Which argument of each of a run's methods names the next step. */
const STEP_ARGUMENT: ReadonlyMap<unknown, number> = new Map(Object.entries({ goto: 0, wait: 1, every: 1, until: 1 }));
const IGNORED = /Comment|WhiteSpace|LineTerminator/;
const PLAIN_STRING = /^["'`]([^\\]*)["'`]$/;

function piecesOf(source: string): Piece[] {
  const open: Bracket[] = [{ opener: '', pieces: [] }];
  for (const { type, value } of jsTokens(source)) {
    const { pieces } = open[open.length - 1];
    if (type === 'TemplateHead' || ['(', '[', '{'].includes(value)) {
      const bracket = { opener: value, pieces: [] };
      pieces.push(bracket);
      open.push(bracket);
    } else if (type === 'TemplateTail' || [')', ']', '}'].includes(value)) {
      if (open.length === 1) return [];
      open.pop();
    } else if (!IGNORED.test(type)) pieces.push(value);
  }
  return open.length === 1 ? open[0].pieces : [];
}

function inside(piece: Piece | undefined, opener: string): Piece[] | undefined {
  return typeof piece === 'object' && piece.opener === opener ? piece.pieces : undefined;
}

function split(pieces: readonly Piece[], separator: string): Piece[][] {
  const parts: Piece[][] = [[]];
  for (const piece of pieces) {
    if (piece === separator) parts.push([]);
    else parts[parts.length - 1].push(piece);
  }
  return parts;
}

/** The plain strings that an expression can come to: itself, the arms of a conditional, or an object's values. */
function stringsOf(expression: readonly Piece[]): string[] {
  return split(expression, ':').flatMap(([piece, ...rest]) => {
    if (rest.includes('?')) return stringsOf(rest.slice(rest.lastIndexOf('?') + 1));
    if (rest.length > 0) return [];
    if (typeof piece === 'string') return PLAIN_STRING.exec(piece)?.[1] ?? [];
    const members = split(inside(piece, '{') ?? [], ',');
    return members.flatMap(([, colon, ...value]) => (colon === ':' ? stringsOf(value) : []));
  });
}

/** Returns false if `run` may be the name of something else somewhere in these pieces. */
function collect(pieces: readonly Piece[], run: string, areArguments: boolean, found: string[]): boolean {
  return pieces.every((piece, at) => {
    const [before, after] = [pieces[at - 1], pieces[at + 1]];
    if (typeof piece === 'object') {
      const passes = piece.opener === '(' && after !== '=>' && !inside(after, '{');
      return collect(piece.pieces, run, passes, found);
    }
    if (piece !== run || before === '.' || before === '?.') return true;
    if (after !== '.')
      return after !== '=' && after !== '=>' && (before === '=' || (areArguments && (before ?? ',') === ','));
    const place = STEP_ARGUMENT.get(pieces[at + 2]);
    if (place !== undefined) found.push(...stringsOf(split(inside(pieces[at + 3], '(') ?? [], ',')[place] ?? []));
    return true;
  });
}

/**
 * The steps that a step's own text names with plain strings, as in `run.wait(5, 'haul')`. It may miss some, which are
 * then checked when they are reached, but it gives none that is not passed to the step's `run`.
 */
export function stepsNamedIn(step: (run: never) => void): string[] {
  const pieces = piecesOf(Function.prototype.toString.call(step));
  const head = pieces[1] === '=>' ? 0 : pieces.findIndex((piece) => inside(piece, '('));
  const run = inside(pieces[head], '(')?.[0] ?? pieces[head];
  const found: string[] = [];
  return typeof run === 'string' && collect(pieces.slice(head + 1), run, false, found) ? [...new Set(found)] : [];
}
