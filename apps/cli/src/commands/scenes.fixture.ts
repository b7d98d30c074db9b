const army = { radius: 0.4, speed: 4 };

/** Two crowds that meet at a wall with gaps, with a change of orders on the way. Each thread gets some of them. */
export const meeting = {
  map: { rows: Array.from({ length: 48 }, (_, y) => `${'.'.repeat(36)}${y % 12 < 3 ? '@' : '.'}${'.'.repeat(35)}`) },
  seed: 3,
  ticks: 60,
  groups: [
    { ...army, id: 'west', player: 1, count: 700, at: [22.5, 24.5] },
    { ...army, id: 'east', player: 2, count: 700, at: [50.5, 24.5] },
  ],
  orders: [
    { tick: 0, group: 'west', move: [50.5, 24.5] },
    { tick: 0, group: 'east', move: [22.5, 24.5] },
    { tick: 25, group: 'west', move: [60.5, 10.5] },
    { tick: 45, group: 'east', stop: true },
  ],
};

export const walker = { ...army, id: 'scout', player: 1, count: 1, at: [2.5, 2.5] };

/** One unit crosses a small field. */
export const stroll = {
  map: { width: 12, height: 6 },
  ticks: 120,
  groups: [walker],
  orders: [{ tick: 0, group: 'scout', move: [9.5, 2.5] }],
};
