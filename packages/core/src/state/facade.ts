import { DrumlineError } from '../errors/drumline-error.js';
import type { StructCodec } from './compound-codecs.js';
import type { Layout, Place, TableLayout } from './layout.js';
import { INSPECT, ListFacade } from './list-facade.js';
import type { Table } from './table.js';
import type { WriteGate } from './write-gate.js';

/** One field as a facade reaches it. */
interface Accessor {
  readonly place: Place;
  readonly offset: number;
  readonly form: 'word' | 'vec2' | 'list' | 'struct' | 'other';
  /** The bounds within which a write may go straight to the word; empty for any other field. */
  readonly min: number;
  readonly max: number;
  readonly inner: Shape;
}

/** The fields of a row or a struct, by the index of their name among all of the game's. */
type Shape = readonly (Accessor | undefined)[];

/** It holds a key and not a row, so it follows its entity when rows move, and throws once the entity is gone. */
interface RowFacade {
  // No field's name begins with $.
  $shape: Shape;
  $table: Table;
  $key: number;
  $gate: WriteGate;
}

type FacadeClass = new (shape: Shape, table: Table, key: number, gate: WriteGate) => RowFacade;

function formOf({ codec }: Place): Accessor['form'] {
  const { kind } = codec.type;
  if (kind === 'int' || kind === 'fixed' || kind === 'angle' || kind === 'entity') return 'word';
  return kind === 'vec2' || kind === 'list' || kind === 'struct' ? kind : 'other';
}

function read(facade: RowFacade, accessor: Accessor | undefined, Facade: FacadeClass): unknown {
  if (!accessor) return undefined;
  const { $table: table, $key: key } = facade;
  const { form } = accessor;
  const row = table.requireRow(key);
  const at = row + accessor.offset * table.stride;
  if (form === 'word') return table.data[at];
  if (form === 'vec2') return { x: table.data[at], y: table.data[at + table.stride] };
  if (form === 'list') return new ListFacade(table, key, facade.$gate, accessor.place);
  return form === 'struct' ? new Facade(accessor.inner, table, key, facade.$gate) : table.read(row, accessor.place);
}

function valuesOf({ $shape, $table, $key }: RowFacade): Record<string, unknown> {
  const row = $table.requireRow($key);
  const places = $shape.flatMap((accessor) => accessor?.place ?? []).sort((a, b) => a.offset - b.offset);
  return Object.fromEntries(
    places.map((place) => [place.path.slice(place.path.lastIndexOf('.') + 1), $table.read(row, place)]),
  );
}

function refuseField({ $table }: RowFacade, name: string): never {
  const problem = `${$table.layout.schema.id} has no field "${name}" there.`;
  throw new DrumlineError('field-unknown', problem, 'Check the name against its schema.');
}

function write(facade: RowFacade, accessor: Accessor, value: unknown): void {
  const table = facade.$table;
  facade.$gate.assertWritable();
  const row = table.requireRow(facade.$key);
  if (typeof value === 'number' && (value | 0) === value && value >= accessor.min && value <= accessor.max) {
    table.data[row + accessor.offset * table.stride] = value;
    return;
  }
  table.check(accessor.place, value);
  table.write(row, accessor.place, value);
}

/**
 * Makes a game's facades. One class has a property for every field name of the game: with a class for each component,
 * the accessors that they share would see many shapes of object, and run several times slower.
 */
export class Facades {
  private readonly Facade: FacadeClass;
  private readonly nameIndexes: Map<string, number> = new Map();
  private readonly shapes: readonly Shape[];

  constructor(layout: Layout) {
    this.Facade = class Facade implements RowFacade {
      constructor(
        public $shape: Shape,
        public $table: Table,
        public $key: number,
        public $gate: WriteGate,
      ) {}

      toJSON(): unknown {
        return valuesOf(this);
      }

      [INSPECT](): unknown {
        return valuesOf(this);
      }
    };
    this.shapes = layout.tables.map((table) => this.shapeOf(table, table.row));
  }

  of(table: Table, key: number, gate: WriteGate): unknown {
    return new this.Facade(this.shapes[table.layout.index], table, key, gate);
  }

  private shapeOf(table: TableLayout, struct: Place): Shape {
    const shape: (Accessor | undefined)[] = [];
    for (const { name, codec } of (struct.codec as StructCodec).members) {
      const place = table.place(struct.path ? `${struct.path}.${name}` : name);
      const form = formOf(place);
      const direct = form === 'word' && 'min' in codec.type && !table.schema.modifiable.includes(place.path);
      const { min, max } = direct ? codec.type : { min: 1, max: 0 };
      const inner = form === 'struct' ? this.shapeOf(table, place) : [];
      const index = this.indexOf(name);
      while (shape.length <= index) shape.push(undefined);
      shape[index] = { place, offset: place.offset, form, min, max, inner };
    }
    return shape;
  }

  private indexOf(name: string): number {
    const { Facade, nameIndexes } = this;
    const index = nameIndexes.get(name) ?? nameIndexes.size;
    if (nameIndexes.has(name)) return index;
    nameIndexes.set(name, index);
    Object.defineProperty(Facade.prototype, name, {
      get(this: RowFacade): unknown {
        return read(this, this.$shape[index], Facade);
      },
      set(this: RowFacade, value: unknown): void {
        write(this, this.$shape[index] ?? refuseField(this, name), value);
      },
    });
    return index;
  }
}
