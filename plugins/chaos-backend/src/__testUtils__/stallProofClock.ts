import { Clock } from '../time/Clock';

const TICK_MS = 10;
const LONGEST_STEP_MS = 50;

let seenAt = Date.now();
let time = seenAt;

function now(): number {
  const real = Date.now();
  time += Math.min(real - seenAt, LONGEST_STEP_MS);
  seenAt = real;
  return time;
}

setInterval(now, TICK_MS).unref();

/** Real time that stands still while the process does, so that a busy machine spoils no one-second drill. */
export const stallProofClock: Clock = {
  now,
  after(ms, action) {
    const due = now() + ms;
    let timer = setTimeout(wake, ms);
    function wake(): void {
      const left = due - now();
      if (left > 0) timer = setTimeout(wake, left);
      else action();
    }
    return () => clearTimeout(timer);
  },
};
