// These loops see every byte of a file, so characters are literal codes:
// 22 is a quote, 5c a backslash, 2c a comma, and with bit 20 set, 7b and 7d are both kinds of bracket.

/** The index of the closing quote, or one at or past the end of the bytes. */
export function endOfString(bytes: Buffer, opening: number): number {
  const { length } = bytes;
  let at = opening + 1;
  for (; at < length; at++) {
    const byte = bytes[at];
    if (byte === 0x22) break;
    if (byte === 0x5c) at++;
  }
  return at;
}

/** The index of the comma or bracket after the whole values that make `enough` bytes, or as many as there are; else -1. */
export function endOfValues(
  bytes: Buffer,
  start: number,
  enough: number,
): number {
  const { length } = bytes;
  let depth = 0;
  let end = -1;
  for (let at = start; at < length; at++) {
    const byte = bytes[at];
    if (byte === 0x22) at = endOfString(bytes, at);
    else if ((byte | 0x20) === 0x7b) depth++;
    else if ((byte | 0x20) === 0x7d) {
      if (depth-- === 0) return at;
    } else if (byte === 0x2c && depth === 0) {
      if (at - start >= enough) return at;
      end = at;
    }
  }
  return end;
}

export function skipSpace(bytes: Buffer, start: number): number {
  let at = start;
  while (at < bytes.length && bytes[at] <= 0x20) at++;
  return at;
}
