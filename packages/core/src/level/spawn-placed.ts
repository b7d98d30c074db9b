import { quote, suggest } from '../errors/suggest.js';
import { Problems } from '../kernel/content/problems.js';
import { Templates } from '../kernel/content/template.js';
import type { Context } from '../kernel/context.js';
import { degrees } from '../math/angle.js';
import { Fixed } from '../math/fixed.js';
import { vec2 } from '../math/vec2.js';
import { groundHeight } from './ground.js';
import { levelOf } from './level-source.js';
import { Transform } from './transform.js';

/** Spawns the level's entities in its order, but for those of empty seats and those whose template the game lacks. */
export function spawnPlaced(context: Context): void {
  const { game } = context;
  const level = levelOf(context);
  const report = new Problems();
  const wanted = level.entities.flatMap((placed, index) => {
    const { template, name, at, owner = 0, overrides = {} } = placed;
    const place = `entities[${index}] (${quote(name ?? template)})`;
    if (owner > context.playerCount) return [];
    if (!game.find(Templates, template)) {
      const known = game.entries(Templates).map(({ id }) => id);
      report.warn(
        `The level places ${quote(template)}, but no plugin provides that template. ${suggest(template, known)}`,
      );
      return [];
    }
    if (level.cellAt(...at) < 0) report.error(place, `is at (${at.join(', ')}), outside the level`, 'Move it inside.');
    return [{ ...placed, owner, parts: game.readParts(overrides, place, report) }];
  });
  report.throwIfAny('The level');
  for (const message of report.warnings) context.warn(message);

  for (const { template, at, heading = 0, owner, parts } of wanted) {
    const position = vec2(...at);
    const lift = game.template(template).get(Transform)?.elevation ?? Fixed.ZERO;
    const elevation = Fixed.add(groundHeight(level, position.x, position.y), lift);
    context.spawn(template, {
      owner,
      with: [Transform.with({ position, heading: degrees(heading), elevation }), ...parts],
    });
  }
}
