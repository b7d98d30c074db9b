/** A priority queue of integers by integer key. Equal keys leave in an order fixed by the calls made. */
export class MinHeap {
  size = 0;
  #keys: Int32Array = new Int32Array(64);
  #items: Int32Array = new Int32Array(64);

  get bytes(): number {
    return 2 * this.#keys.byteLength;
  }

  /** The least key. The heap must not be empty. */
  get least(): number {
    return this.#keys[0];
  }

  /** The item with the least key. The heap must not be empty. */
  get first(): number {
    return this.#items[0];
  }

  push(key: number, item: number): void {
    if (this.size === this.#keys.length) {
      this.#keys = doubled(this.#keys);
      this.#items = doubled(this.#items);
    }
    const keys = this.#keys;
    const items = this.#items;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] > key; parent = (at - 1) >> 1) {
      keys[at] = keys[parent];
      items[at] = items[parent];
      at = parent;
    }
    keys[at] = key;
    items[at] = item;
  }

  /** Removes the item with the least key. The heap must not be empty. */
  pop(): number {
    const keys = this.#keys;
    const items = this.#items;
    const first = items[0];
    const size = --this.size;
    const key = keys[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      // The sign bit picks the lesser child without a branch. The slot at `size` holds `key`, which ends the loop.
      child += (keys[child + 1] - keys[child]) >>> 31;
      if (keys[child] >= key) break;
      keys[at] = keys[child];
      items[at] = items[child];
      at = child;
    }
    keys[at] = key;
    items[at] = items[size];
    return first;
  }
}

/** A copy with twice the room. */
export function doubled(array: Int32Array): Int32Array {
  const larger = new Int32Array(2 * array.length);
  larger.set(array);
  return larger;
}
