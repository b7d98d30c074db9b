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
      return members.forEach(([name, field]) => writeValue(writer, field, (value as Record<string, unknown>)[name]));
    }
    case 'list': {
      const items = value as readonly unknown[];
      writer.uint(items.length);
      if (type.item.kind === 'entity') return writeEntities(writer, items as Entity[]);
      return items.forEach((item) => writeValue(writer, type.item, item));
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
      return Array.from({ length: count }, () => readValue(reader, type.item));
    }
    default:
      return reader.int();
  }
}
