import type { Memory } from '../content/service.js';

export const privateMemory: Memory = {
  allocate: (kind, length) => new kind(new ArrayBuffer(length * kind.BYTES_PER_ELEMENT)),
};

export const sharedMemory: Memory = {
  allocate: (kind, length) => new kind(new SharedArrayBuffer(length * kind.BYTES_PER_ELEMENT)),
};
