import { ListCodec, type StructCodec } from './compound-codecs.js';
import type { Place, TableLayout } from './layout.js';
import { ListFacade } from './list-facade.js';
import { WordCodec } from './scalar-codecs.js';
import type { Table } from './table.js';
import type { WriteGate } from './write-gate.js';

/** It holds a key and not a row, so it follows its entity when rows move, and throws once the entity is gone. */
class RowFacade {
  // No field's name begins with $. They are only declared, since defining them would cost each construction a pass.
  declare readonly $table: Table;
  declare readonly $key: number;
  declare readonly $gate: WriteGate;

  constructor(table: Table, key: number, gate: WriteGate) {
    this.$table = table;
    this.$key = key;
    this.$gate = gate;
  }
}

export type FacadeClass = new (table: Table, key: number, gate: WriteGate) => unknown;

function accessorsFor(layout: TableLayout, place: Place): PropertyDescriptor & ThisType<RowFacade> {
  const { codec, offset } = place;
  if (codec instanceof ListCodec) {
    return {
      get(): ListFacade {
        return new ListFacade(this.$table, this.$key, this.$gate, place);
      },
    };
  }
  if (codec.type.kind === 'struct') {
    const Inner = facadeClassFor(layout, place);
    return {
      get(): unknown {
        return new Inner(this.$table, this.$key, this.$gate);
      },
    };
  }
  function set(this: RowFacade, value: unknown): void {
    const table = this.$table;
    this.$gate.assertWritable();
    table.check(place, value);
    table.write(table.requireRow(this.$key), place, value);
  }
  function getWord(this: RowFacade): number {
    const table = this.$table;
    return table.data[table.requireRow(this.$key) + offset * table.stride];
  }
  function getValue(this: RowFacade): unknown {
    return this.$table.read(this.$table.requireRow(this.$key), place);
  }
  return { get: codec instanceof WordCodec && codec.initial.length === 1 ? getWord : getValue, set };
}

/** The class whose properties are the fields of a row, or of a struct within it. */
export function facadeClassFor(layout: TableLayout, struct: Place = layout.row): FacadeClass {
  class Fields extends RowFacade {}
  for (const { name } of (struct.codec as StructCodec).members) {
    const place = layout.place(struct.path ? `${struct.path}.${name}` : name);
    Object.defineProperty(Fields.prototype, name, accessorsFor(layout, place));
  }
  return Fields;
}
