import { describe, expect, test } from 'vitest';
import { refusal } from '../level.fixture.js';
import { layer, load, object, objects, picture, properties, tileset, tmx, WALLS } from './tiled.fixture.js';

const BLOCKED = { blocked: true };

describe('an infinite map', () => {
  const chunk = (x: number, y: number, gids: number[]) =>
    `<chunk x="${x}" y="${y}" width="2" height="2">${gids}</chunk>`;
  const infinite = (chunks: string, more = '') => {
    const layers = `<layer name="L"><data encoding="csv">${chunks}</data></layer><layer><data encoding="csv"/></layer>`;
    return load(tmx(99, 99, WALLS + layers + more, 'orientation="orthogonal" infinite="1"'));
  };
  const chunks = chunk(-4, -2, [1, 2, 1, 1]) + chunk(-2, -2, [2, 1, 1, 1]) + chunk(2, 0, [1, 1, 1, 2]);

  test('takes its bounds from its chunks, and its objects shift with its tiles', () => {
    const level = infinite(chunks, objects(object('type="spawn" name="home" x="-56" y="-8"', {}, '<point/>')));
    expect(picture(level)).toEqual(['.##.....', '........', '........', '.......#']);
    expect(level.spawnPoints).toEqual([{ name: 'home', at: [0.5, 1.5] }]);
  });

  test('can wall off the gaps between its chunks', () => {
    expect(picture(infinite(chunks, properties({ blockEmpty: true })))).toEqual([
      '.##.####',
      '....####',
      '######..',
      '######.#',
    ]);
  });

  test('is refused if its chunks lie too far apart', () => {
    expect(refusal(() => infinite(chunks + chunk(1e9, 0, [1, 1, 1, 1])))).toMatch(/level-too-large: maps\/a.tmx/);
  });
});

test('layers two groups deep, with offsets and one name, give the flattened map', () => {
  const spawn = (x: number, y: number) => objects(object(`type="spawn" x="${x}" y="${y}"`));
  const inner = `<group offsety="16" visible="0">${layer([[2, 0]], 'name="L" offsetx="16"')}${spawn(4, 4)}</group>`;
  const nested = load(tmx(4, 2, `${WALLS}<group offsetx="16">${inner}${layer([[2, 0]])}</group>`));
  // prettier-ignore
  const flat = load(tmx(4, 2, WALLS + layer([[0, 2, 0, 0], [0, 0, 2, 0]]) + spawn(20, 20)));
  expect(picture(nested)).toEqual(['.#..', '..#.']);
  expect(nested).toEqual(flat);
});

test("a tile's properties beat its layer's, later layers paint over earlier ones, and ignored ones do not", () => {
  const tiles = tileset({ 1: { blocked: false, height: 1.5 } });
  const walls = layer([[1, 1, 2, 0]], 'name="A"', properties({ blocked: true, height: 1 }));
  const ignored = `<group>${properties({ ignored: true })}${layer([[2, 2, 2, 2]])}</group>`;
  const level = load(tmx(4, 1, tiles + walls + layer([[0, 2, 0, 0]]) + layer([[1, 1, 1, 1]]) + ignored));
  expect(picture(level)).toEqual(['#...']);
  expect([...level.heights]).toEqual([16, 24, 24, 0]);
});

test("the map's properties define terrain kinds and plugin data, flat or as a class", () => {
  const asClass = `<properties><property name="terrain.mud" type="class">${properties({ speed: 0.5 })}</property>
    <property name="terrain.water.passable" value="ground, water"/><property name="demo:wind.x" type="int" value="3"/></properties>`;
  const level = load(tmx(1, 1, asClass + tileset({ 0: { terrain: 'mud' } }) + layer([[1]])));
  expect(level.terrainKinds[level.terrain[0]]).toMatchObject({ name: 'mud', speed: 0.5, cost: 1 });
  expect(level.terrainKinds[2]).toMatchObject({ name: 'water', passable: ['ground', 'water'] });
  expect(level.pluginData).toEqual({ demo: { wind: { x: 3 } } });
});

test.each([
  ['a rectangle', object('x="16" y="16" width="32" height="16"', BLOCKED), ['....', '.##.', '....', '....']],
  [
    'a turned one',
    object('x="32" y="0" width="48" height="16" rotation="90"', BLOCKED),
    ['.#..', '.#..', '.#..', '....'],
  ],
  ['a thin one', object('x="16" y="17" width="32" height="2"', BLOCKED), ['....', '.##.', '....', '....']],
  ['an ellipse', object('width="64" height="64"', BLOCKED, '<ellipse/>'), ['.##.', '####', '####', '.##.']],
  ['a polygon', object('', BLOCKED, '<polygon points="0,0 56,0 0,56"/>'), ['###.', '##..', '#...', '....']],
  ['a line', object('x="8" y="8"', BLOCKED, '<polyline points="0,0 48,48"/>'), ['##..', '.##.', '..##', '...#']],
  ['a point', object('x="40" y="8"', BLOCKED, '<point/>'), ['..#.', '....', '....', '....']],
])('%s blocks the cells under it', (_, placed, rows) => {
  expect(picture(load(tmx(4, 4, objects(placed))))).toEqual(rows);
});

test('objects become regions and entities, with overrides', () => {
  const region = object('type="region" name="pond" x="16" y="0" width="32" height="16"', {}, '<ellipse/>');
  const values = { template: 'Tank', 'demo.Vitals:health': 5, 'demo.Hull:size.x': 2, note: 'unread' };
  const tank = object('x="8" y="24" rotation="90"', values, '<point/>');
  const level = load(tmx(4, 4, `<objectgroup>${properties({ player: 2 })}${region}${tank}</objectgroup>`));
  expect(level.regions).toEqual([{ name: 'pond', shape: 'ellipse', at: [1, 0], size: [2, 1] }]);
  const overrides = { 'demo.Vitals': { health: 5 }, 'demo.Hull': { size: { x: 2 } } };
  expect(level.entities).toEqual([{ template: 'Tank', owner: 2, at: [0.5, 1.5], heading: 90, overrides }]);
});

test("a tile object stands where its tileset's alignment puts it", () => {
  const at = (alignment: string) => {
    const tiles = tileset({ 0: { template: 'Hut' } }, `firstgid="1" objectalignment="${alignment}"`);
    return load(tmx(8, 8, tiles + objects(object('gid="1" x="64" y="64" width="32" height="32"')))).entities[0].at;
  };
  expect(['unspecified', 'center', 'topright'].map(at).join(' ')).toBe('5,3 4,4 3,5');
});

test('an isometric map imports as its grid, with objects measured in tile heights', () => {
  const placed = objects(object('type="spawn" x="24" y="8"'), object('gid="2" x="16" y="32" width="32" height="40"'));
  const map = tmx(2, 2, WALLS + layer([[1, 2]], 'offsety="-16"') + placed, 'orientation="isometric"');
  const level = load(map.replace('tilewidth="16"', 'tilewidth="32"'));
  expect(picture(level)).toEqual(['.#', '#.']);
  expect(level.spawnPoints[0].at).toEqual([1.5, 0.5]);
});

test.each([
  [tileset({ 0: { terrain: 'watre' } }) + layer([[1]]), /layer "L": tile 0 of tileset "set": .*"watre".*mean "water"/s],
  [properties({ 'terrain.mud.sped': 1 }), /terrain.mud has the unknown key "sped"/],
  [objects(object('', { blocked: 'maybe' })), /layer "O": object 7: property blocked is "maybe"/],
  [objects(object('type="entity"')), /object 7: entity.template is missing/],
  [objects(object('type="region" width="4" height="4"')), /object 7: region.name is missing/],
  [objects(object('type="region" name="r"', {}, '<point/>')), /the region's shape is "point"/],
  [objects(object('', { template: 'T', 'a:b': 1, 'a:b.c': 2 })), /property "a:b.c"/],
])('a slip in the convention is refused with its place: %#', (body, message) => {
  expect(refusal(() => load(tmx(1, 1, body)))).toMatch(message);
});
