export const NO_KEY = 0;
const ZERO = 0x30;

let [low, high] = [0, 0];
/** The hash of the last trace id, which the next span most likely shares. */
const trace = { id: undefined as string | undefined, low: 0, high: 0 };

/** Mixes an id into the hash, and gives how many leading zeros it skipped. */
function mix(text: string): number {
  let zeros = 0;
  while (zeros < text.length && text.charCodeAt(zeros) === ZERO) zeros++;
  let a = low;
  let b = high;
  // One step past the end, whose 0 separates the two ids.
  for (let at = zeros; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) | 0x20 : 0;
    a = Math.imul(a ^ code, 0x9e3779b1);
    a ^= a >>> 15;
    b = Math.imul(b ^ code, 0x85ebca6b);
    b ^= b >>> 13;
  }
  low = a;
  high = b;
  return zeros;
}

/** A service that knows only 64-bit ids passes on the lower half of a longer one. */
function enter(traceId: string): void {
  const half = traceId.length <= 32 ? traceId.slice(-16) : traceId;
  low = 0x811c9dc5 | 0;
  high = 0x2545f491;
  mix(/^(?!0*$)[\da-f]+$/i.test(half) ? half : traceId);
  trace.id = traceId;
  trace.low = low;
  trace.high = high;
}

/** A 32-bit hash of a trace id. */
export function traceKey(traceId: string): number {
  if (traceId !== trace.id) enter(traceId);
  return trace.low;
}

/**
 * A 53-bit hash of a trace id and a span id, so that millions of spans fit in memory. Case and
 * leading zeros do not count, and an id of nothing but zeros means no span.
 */
export function spanKey(traceId: string, id: string | undefined): number {
  if (!id) return NO_KEY;
  if (traceId !== trace.id) enter(traceId);
  low = trace.low;
  high = trace.high;
  const zeros = mix(id);
  if (zeros === id.length && zeros >= 16) return NO_KEY;
  return (high >>> 11) * 2 ** 32 + (low >>> 0) || 1;
}
