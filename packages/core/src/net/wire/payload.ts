import { type Entity, SLOT_BITS, SLOT_MASK } from '../../state/entity.js';
import type { Fields, FieldType } from '../../state/field-types.js';
import { compareIds } from '../../state/names.js';
import { type ByteReader, type ByteWriter, malformed } from './bytes.js';

function membersOf(fields: Fields): [string, FieldType][] {
  return Object.entries(fields).sort(([a], [b]) => compareIds(a, b));
}

// A selection is most of what players send. Each slot is a step from the one before, with a bit for a new generation.
function writeEntities(writer: ByteWriter, entities: readonly Entity[]): void {
  let last = 0;
  for (const entity of entities) {
    const newGeneration = entity >>> SLOT_BITS !== last >>> SLOT_BITS;
    writer.int(2 * ((entity & SLOT_MASK) - (last & SLOT_MASK)) + Number(newGeneration));
    if (newGeneration) writer.uint(entity >>> SLOT_BITS);
    last = entity;
  }
}

function readEntities(reader: ByteReader, count: number): number[] {
  let [slot, generation] = [0, 0];
  return Array.from({ length: count }, () => {
    const step = reader.int();
    slot = (slot + (step >> 1)) & SLOT_MASK;
    if (step & 1) generation = reader.uint();
    return (generation << SLOT_BITS) | slot;
  });
}

type Struct = Record<string, unknown>;

/** The kinds whose values have 32 bits, so that the step between two is exact. */
const STEPPED: readonly string[] = ['int', 'fixed', 'angle', 'entity'];

function isSame(type: FieldType, a: unknown, b: unknown): boolean {
  if (type.kind !== 'vec2') return type.kind !== 'struct' && type.kind !== 'list' && a === b;
  return (a as Struct).x === (b as Struct).x && (a as Struct).y === (b as Struct).y;
}

function writeStep(writer: ByteWriter, type: FieldType, value: unknown, last: unknown): unknown {
  if (STEPPED.includes(type.kind)) return writer.int((value as number) - (last as number));
  if (type.kind !== 'vec2') return writeValue(writer, type, value);
  return membersOf(type.fields).forEach(([axis, field]) =>
    writeStep(writer, field, (value as Struct)[axis], (last as Struct)[axis]),
  );
}

function readStep(reader: ByteReader, type: FieldType, last: unknown): unknown {
  if (STEPPED.includes(type.kind)) return (last as number) + reader.int();
  if (type.kind !== 'vec2') return readValue(reader, type);
  return Object.fromEntries(
    membersOf(type.fields).map(([axis, field]) => [axis, readStep(reader, field, (last as Struct)[axis])]),
  );
}

// Neighbours in a list, such as the places of a formation, are much alike. Before each eight members comes a byte that
// says which differ from the last struct's, and only those follow.
function writeChanges(writer: ByteWriter, members: [string, FieldType][], value: Struct, last: Struct): void {
  for (let first = 0; first < members.length; first += 8) {
    const eight = members.slice(first, first + 8);
    const differs = eight.map(([name, field]) => !isSame(field, value[name], last[name]));
    writer.byte(differs.reduce((bits, each, bit) => bits | (Number(each) << bit), 0));
    eight.forEach(([name, field], bit) => differs[bit] && writeStep(writer, field, value[name], last[name]));
  }
}

function readChanges(reader: ByteReader, members: [string, FieldType][], last: Struct): Struct {
  let differs = 0;
  return Object.fromEntries(
    members.map(([name, field], index) => {
      if (index % 8 === 0) differs = reader.byte();
      if ((differs >> (index % 8)) & 1) return [name, readStep(reader, field, last[name])];
      if (field.kind === 'struct' || field.kind === 'list') throw malformed('leaves out a member');
      return [name, last[name]];
    }),
  );
}

/** Writes a whole, checked value, with none of its field names. */
export function writeValue(writer: ByteWriter, type: FieldType, value: unknown): unknown {
  switch (type.kind) {
    case 'flag':
      return writer.byte(Number(value));
    case 'enum':
      return writer.uint(type.options.indexOf(value as string));
    case 'tag':
    case 'ref':
      return writer.text((value as string | null) ?? '');
    case 'vec2':
    case 'struct': {
      const members = membersOf(type.fields);
      // Every value takes a byte, so that no short message stands for a long list.
      if (members.length === 0) writer.byte(0);
      return members.forEach(([name, field]) => writeValue(writer, field, (value as Struct)[name]));
    }
    case 'list': {
      const items = value as readonly unknown[];
      writer.uint(items.length);
      if (type.item.kind === 'entity') return writeEntities(writer, items as Entity[]);
      const members = type.item.kind === 'struct' ? membersOf(type.item.fields) : [];
      return items.forEach((item, index) => {
        if (index === 0 || members.length === 0) writeValue(writer, type.item, item);
        else writeChanges(writer, members, item as Struct, items[index - 1] as Struct);
      });
    }
    default:
      return writer.int(value as number);
  }
}

/** The value has the type's shape; the simulation checks its range. */
export function readValue(reader: ByteReader, type: FieldType): unknown {
  switch (type.kind) {
    case 'flag':
      return reader.byte() !== 0;
    case 'enum': {
      const index = reader.uint();
      if (index >= type.options.length) throw malformed('names no option');
      return type.options[index];
    }
    case 'tag':
    case 'ref':
      return reader.text() || null;
    case 'vec2':
    case 'struct': {
      const members = membersOf(type.fields);
      if (members.length === 0) reader.byte();
      return Object.fromEntries(members.map(([name, field]) => [name, readValue(reader, field)]));
    }
    case 'list': {
      const count = reader.count();
      if (type.item.kind === 'entity') return readEntities(reader, count);
      const members = type.item.kind === 'struct' ? membersOf(type.item.fields) : [];
      let last: unknown;
      return Array.from({ length: count }, (_, index) => {
        const whole = index === 0 || members.length === 0;
        return (last = whole ? readValue(reader, type.item) : readChanges(reader, members, last as Struct));
      });
    }
    default:
      return reader.int();
  }
}
