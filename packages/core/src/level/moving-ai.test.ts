import { expect, test } from 'vitest';
import { levelFromRows, readMovingAiMap } from './index.js';
import { refusal, utf16 } from './level.fixture.js';

const clean = 'type octile\nheight 2\nwidth 3\nmap\n.@T\nSW.\n';

test.each([
  ['as published', clean],
  ['with CRLF', clean.replaceAll('\n', '\r\n')],
  ['with CR', clean.replaceAll('\n', '\r')],
  ['with a byte order mark', Buffer.from(`\uFEFF${clean}`)],
  ['in UTF-16', utf16(clean)],
  ['in big-endian UTF-16', utf16(clean).swap16()],
  ['with trailing blanks', `${clean.replaceAll('\n', ' \t\n')}\n\n`],
  ['with the width first and no last line end', 'type octile\nwidth 3\nheight 2\nmap\n.@T\nSW.'],
])('a map reads the same %s', (_, data) => {
  expect(readMovingAiMap(data)).toEqual(levelFromRows(['.@T', 'SW.']));
});

test.each([
  ['a short row', clean.replace('SW.', 'SW'), 'a.map:6:3: the row has 2 cells, but the map is 3 wide'],
  ['a long row', clean.replace('.@T', '.@T.'), 'a.map:5:4: the row has 4 cells'],
  ['a strange character', clean.replace('SW.', 'Sé.'), 'a.map:6:2: "é" is no map character'],
  ['a missing row', clean.replace('SW.\n', ''), 'a.map:6:1: the map has 1 rows, but its height is 2'],
  ['an extra row', `${clean}...`, 'a.map:7:1: the map has 3 rows'],
  ['a huge size', clean.replace('width 3', 'width 2000000000'), 'level-too-large: a.map is 2000000000 x 2 cells'],
  ['a negative size', clean.replace('width 3', 'width -3'), 'a.map:3:1: "width -3" does not give the width'],
  ['no height', clean.replace('height 2\n', ''), 'a.map:3:1: the header gives no height'],
  ['nothing in it', '', 'a.map:1:1: the file ends before the line "map"'],
  ['bytes that are no text', Uint8Array.of(0x89, 0x50, 0xff), 'a.map is not UTF-8 text'],
])('a map with %s is refused', (_, data, message) => {
  expect(refusal(() => readMovingAiMap(data, 'a.map'))).toContain(message);
});

test('ragged rows are refused with their place', () => {
  expect(refusal(() => levelFromRows(['...', '..']))).toContain('Row 2, column 3');
  expect(refusal(() => levelFromRows([]))).toContain('no rows');
});
