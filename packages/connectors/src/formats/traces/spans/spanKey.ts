export const NO_KEY = 0;
const ZERO = 0x30;

/**
 * A 53-bit hash of a trace id and a span id, so that millions of spans fit in memory. Case and
 * leading zeros do not count, and an id of nothing but zeros means no span.
 */
export function spanKey(traceId: string, id: string | undefined): number {
  if (!id) return NO_KEY;
  let low = 0x811c9dc5 | 0;
  let high = 0x2545f491;
  for (let part = 0; part < 2; part++) {
    const text = part === 0 ? traceId : id;
    let at = 0;
    while (at < text.length && text.charCodeAt(at) === ZERO) at++;
    if (part === 1 && at === text.length && at >= 16) return NO_KEY;
    // One step past the end, whose 0 separates the two ids.
    for (; at <= text.length; at++) {
      const code = at < text.length ? text.charCodeAt(at) | 0x20 : 0;
      low = Math.imul(low ^ code, 0x9e3779b1);
      low ^= low >>> 15;
      high = Math.imul(high ^ code, 0x85ebca6b);
      high ^= high >>> 13;
    }
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0) || 1;
}
