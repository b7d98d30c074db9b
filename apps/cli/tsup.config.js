import { cpSync } from 'node:fs';
import { programBuild } from '../../tooling/config/tsup.js';

const DEMO_FILES = ['scenarios/two-armies.json', 'maps/two-rivers.level.json'];

export default {
  ...programBuild(['src/main.ts', 'src/game-worker.ts', 'src/features/*/feature.ts']),
  onSuccess: async () => DEMO_FILES.forEach((file) => cpSync(`../../${file}`, `dist/${file}`)),
};
