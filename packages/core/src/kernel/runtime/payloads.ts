import { StructCodec } from '../../state/compound-codecs.js';
import type { Fields } from '../../state/field-types.js';
import type { CompiledGame } from '../content/compiled-game.js';
import type { Definition } from '../content/registry.js';

type Carrier = Definition & { readonly payload: Fields };

/** The codecs of commands' and events' payloads. */
export class Payloads {
  private readonly codecs: Map<Carrier, StructCodec> = new Map();

  constructor(private readonly game: CompiledGame) {}

  /** Throws for one that the game lacks. */
  of(carrier: Carrier): StructCodec {
    let codec = this.codecs.get(carrier);
    if (!codec) {
      this.game.get(carrier.registry, carrier.id);
      codec = new StructCodec({ kind: 'struct', fields: carrier.payload }, this.game.layout.names);
      this.codecs.set(carrier, codec);
    }
    return codec;
  }
}
