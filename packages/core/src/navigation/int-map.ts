/** A map between integers that are not negative, which allocates only to grow. */
export class IntMap {
  size = 0;
  // Pairs of key + 1 and value, open-addressed and at most half full.
  #slots = new Int32Array(64);
  #shift = 27;

  get bytes(): number {
    return this.#slots.byteLength;
  }

  /** The value of a key, or -1. */
  get(key: number): number {
    const at = this.#find(key);
    return this.#slots[at] === 0 ? -1 : this.#slots[at + 1];
  }

  set(key: number, value: number): void {
    const at = this.#find(key);
    if (this.#slots[at] === 0) this.size++;
    this.#slots[at] = key + 1;
    this.#slots[at + 1] = value;
    if (4 * this.size > this.#slots.length) this.#grow();
  }

  clear(): void {
    if (this.size > 0) this.#slots.fill(0);
    this.size = 0;
  }

  #find(key: number): number {
    const slots = this.#slots;
    let at = (Math.imul(key, 0x9e3779b1) >>> this.#shift) << 1;
    while (slots[at] !== key + 1 && slots[at] !== 0) at = (at + 2) & (slots.length - 1);
    return at;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    this.#shift--;
    this.size = 0;
    for (let at = 0; at < old.length; at += 2) if (old[at] !== 0) this.set(old[at] - 1, old[at + 1]);
  }
}
