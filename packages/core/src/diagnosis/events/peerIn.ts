const READ_CHARACTERS = 2000;
const CALL_WORDS =
  /call|connect|dial|time(d ?|-)?out|deadline|refused|unavailable|unreachable|upstream|rpc|resolve|lookup|ENOTFOUND|http|\b5\d\d\b/i;
/** A word or a host name with what stands before it, but no part of a path, such as the `cart` of `GET /cart`. */
const WORD = /(\/*)([\w-]+(?:\.[\w-]+)*)/g;

/**
 * Finds the dependency that an error line is about, if it speaks of a call. Errors are wrapped from the
 * inside out, so the last name is the cause. `names` gives a service for each lower-case name of it.
 */
export function peerIn(
  text: string,
  names: ReadonlyMap<string, string>,
): string | undefined {
  const line = text.slice(0, READ_CHARACTERS).toLowerCase();
  if (!CALL_WORDS.test(line)) return undefined;
  return [...line.matchAll(WORD)]
    .filter(([, slashes]) => slashes.length !== 1)
    .map(([, , word]) => names.get(word))
    .findLast(Boolean);
}
