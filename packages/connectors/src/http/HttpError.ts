/** A failed call to an outside service. Its message is the problem and then the remedy, and holds no secret. */
export class HttpError extends Error {
  readonly name = 'HttpError';

  constructor(
    readonly problem: string,
    readonly remedy: string,
    /** Set where the service answered. */
    readonly status?: number,
  ) {
    super(`${problem} ${remedy}`);
  }
}

export function remedyForStatus(status: number): string {
  if (status < 400)
    return 'Redirects are not followed: set url to the final address, and check the credentials if it leads to a sign-in page.';
  if (status === 401) return 'Check its token or basicAuth, and its tenant.';
  if (status === 402) return "Check that the account's plan includes this API.";
  if (status === 403)
    return 'Give its credentials the right to make this call.';
  if (status === 404) return "Check that its url is the API's base address.";
  if (status === 429) return 'Its rate limit is spent: try again later.';
  if (status >= 500) return 'Check its health, and try again.';
  return 'Check its configuration.';
}

/** The code by which people know a failure, where undici has its own. */
export function networkCode({ code, name }: NodeJS.ErrnoException): string {
  if (/SOCKET|EPIPE|LENGTH_MISMATCH/.test(code ?? '')) return 'ECONNRESET';
  return code === 'UND_ERR_CONNECT_TIMEOUT' ? 'ETIMEDOUT' : code ?? name;
}

export function remedyForNetwork(code: string): string {
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID')
    return 'Use a host name in its url that its certificate names.';
  if (code === 'CERT_HAS_EXPIRED') return 'Renew its certificate.';
  if (/CERT|VERIFY/.test(code))
    return 'If it uses a private CA, name that certificate in caFile.';
  if (/EPROTO|SSL|HPE_|HTTPParser/.test(code))
    return 'Check whether its url should start with http:// or https://.';
  if (/ENOTFOUND|EAI_AGAIN/.test(code))
    return 'Check the host name in its url.';
  return 'Check its url, that it is running, and that the network lets this host reach it.';
}
