import { type AtbOptions, createAtb } from '../index.js';

/** A battle by hand whose `heard()` gives what happened since it was last asked, as `60 ready a`. */
export async function watched(charges: Record<string, number>, options: AtbOptions = {}) {
  const lines: string[] = [];
  const names = new Map<number, string>();
  const battle = await createAtb({
    ...options,
    onReady(battle, notice) {
      lines.push(`${notice.beat} ready ${names.get(notice.combatant)}`);
      options.onReady?.(battle, notice);
    },
    onActive(battle, notice) {
      lines.push(`${notice.beat} active ${names.get(notice.combatant)}`);
      options.onActive?.(battle, notice);
    },
    actions: { note: ({ beats }, { data }) => lines.push(`${beats} work ${data}`), ...options.actions },
  });
  const who = Object.fromEntries(Object.entries(charges).map(([name, charge]) => [name, battle.add({ charge })]));
  for (const [name, entity] of Object.entries(who)) names.set(entity, name);
  return { battle, who, heard: () => lines.splice(0) };
}

/** One beat short of full. */
export const NEARLY = 4720;
