import { Steps } from '@faultline/core';
import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 8;

/** Runs the steps in short slices: drills are guarded from this same event loop. */
export async function runGently<Result>(steps: Steps<Result>): Promise<Result> {
  for (;;) {
    await nextTurn();
    const sliceEnd = performance.now() + SLICE_MS;
    do {
      const step = steps.next();
      if (step.done) return step.value;
    } while (performance.now() < sliceEnd);
  }
}
