import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 10;
const STEPS_BETWEEN_LOOKS = 2048;

/** Cuts long work into slices, because drills are guarded from the same event loop. */
export class Pacer {
  private sliceStart = performance.now();

  constructor(private readonly signal?: AbortSignal) {}

  async pause(): Promise<void> {
    this.signal?.throwIfAborted();
    if (performance.now() - this.sliceStart < SLICE_MS) return;
    await nextTurn();
    this.sliceStart = performance.now();
  }

  async times(count: number, step: (index: number) => void): Promise<void> {
    for (let start = 0; start < count; start += STEPS_BETWEEN_LOOKS) {
      const end = Math.min(count, start + STEPS_BETWEEN_LOOKS);
      for (let index = start; index < end; index++) step(index);
      await this.pause();
    }
  }
}
