import { type Fields, t } from '../../state/field-types.js';
import type { AuthoredFields } from '../../state/inferred-types.js';
import { checkedId, type Definition, defineRegistry, type Registry } from './registry.js';
import type { AuthoredPart } from './schema.js';

/** One plugin's section of a game's settings. */
export interface Settings<Members extends Fields = Fields> extends Definition {
  readonly fields: Members;
  /** It may differ between peers, so it stays out of the fingerprint, and a tick cannot read it. */
  readonly local: boolean;
  /** For the game's `settings`. */
  data(values: AuthoredFields<Members>): AuthoredPart;
}

/** Every section of settings. */
export const SettingsSections: Registry<Settings> = defineRegistry({ id: 'core.settings', noun: 'settings section' });

/** Typed settings, whose defaults are the fields' initial values. */
export function defineSettings<Members extends Fields>(
  id: string,
  fields: Members,
  { local = false }: { local?: boolean } = {},
): Settings<Members> {
  return {
    registry: SettingsSections,
    id: checkedId(id, 'settings section'),
    fields: t.struct(fields).fields,
    local,
    data: (data) => ({ id, data }),
  };
}
