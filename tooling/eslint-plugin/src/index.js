import { exactMath } from './rules/exact-math.js';
import { noAsync } from './rules/no-async.js';
import { noBareFixed } from './rules/no-bare-fixed.js';
import { noHostInput } from './rules/no-host-input.js';
import { noLocale } from './rules/no-locale.js';

const rules = {
  'exact-math': exactMath,
  'no-async': noAsync,
  'no-bare-fixed': noBareFixed,
  'no-host-input': noHostInput,
  'no-locale': noLocale,
};

const plugin = { meta: { name: '@drumline/eslint-plugin' }, rules };

/** @type {import('eslint').Linter.Config} */
const simulation = {
  name: 'drumline/simulation',
  plugins: { drumline: plugin },
  rules: Object.fromEntries(Object.keys(rules).map((name) => [`drumline/${name}`, 'error'])),
};

export default Object.assign(plugin, { configs: { simulation } });
