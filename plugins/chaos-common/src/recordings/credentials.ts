import { CREDENTIAL_NAME } from '../experiments/requests';

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;
/** Pages whose address is itself the permission. */
const SECRET_LINK =
  /\/[^/]*(reset|token|invit|verif|confirm|activat|magic|unsubscribe|session|webhook)[^/]*\/(.*\/)?(?=[^/]*\d)[^/]{12,}/i;
const ONE_TIME_NAME = /^(code|state|nonce|ticket)$/i;

/** Longer than the usual ids, or mixed as only random text is. */
function looksLikeToken(text: string): boolean {
  return (text.replace(UUID, '/').match(/[\w+-]{20,}/g) ?? []).some(
    word =>
      word.startsWith('eyJ') ||
      (/\d/.test(word) &&
        (/[a-z\d]{28}/i.test(word) ||
          (/[a-z]/.test(word) && /[A-Z].*[A-Z]/.test(word)))),
  );
}

/** A pair such as `{ name: 'password', value: '…' }`. */
function isNamedCredential(value: unknown): boolean {
  const { name, key, ...rest } = Object(value);
  return (
    ('value' in rest || 'values' in rest) &&
    [name, key].some(
      each => typeof each === 'string' && CREDENTIAL_NAME.test(each),
    )
  );
}

function isCredential(name: string, value: unknown): boolean {
  if (CREDENTIAL_NAME.test(name) || looksLikeToken(name)) return true;
  if (typeof value !== 'string') return isNamedCredential(value);
  // A value may be a link or a document, with credentials of its own.
  const innerNames = value.match(/[\w-]{1,100}(?==|"\s*:|\s*:\s*["'])/g) ?? [];
  return (
    looksLikeToken(value) ||
    (ONE_TIME_NAME.test(name) && value.length >= 16) ||
    /^(bearer|basic) \S+$|\/\/[^/@]+@/i.test(value) ||
    innerNames.some(inner => CREDENTIAL_NAME.test(inner))
  );
}

export function hasTokenInPath(path: string): boolean {
  return looksLikeToken(path) || SECRET_LINK.test(path);
}

/** A query or a form without its credentials. The rest keeps its spelling. */
export function cleanQuery(query: string): string {
  return query
    .split('&')
    .filter(pair =>
      [...new URLSearchParams(pair)].some(
        ([name, value]) => !isCredential(name, value),
      ),
    )
    .join('&');
}

/** JSON without its credentials, at any depth. Throws on other text. */
export function cleanJson(text: string): string {
  let isClean = true;
  const cleaned = JSON.stringify(JSON.parse(text), (name, value) => {
    if (!isCredential(name, value)) return value;
    isClean = false;
    return undefined;
  });
  // Writing it again would round long numbers.
  return isClean ? text : cleaned ?? '{}';
}
