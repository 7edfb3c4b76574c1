import type { PlannedRequest } from '@faultline/plugin-chaos-common';
import { validateHeaderName, validateHeaderValue } from 'node:http';
import { isIPv6 } from 'node:net';
import { urlToHttpOptions } from 'node:url';

export type Receiver = PlannedRequest['to'];

export function receiverKey({ namespace, name, protocol }: Receiver): string {
  return [namespace, name, protocol].filter(Boolean).join('/');
}

/** All that need an address, for the requests and for their sign-ins. */
export function receiversOf(requests: PlannedRequest[]): Receiver[] {
  const all = requests.flatMap(({ to, signIn }) => [
    to,
    ...(signIn?.steps ?? []).filter(step => !step.origin).map(step => step.to),
  ]);
  return [...new Map(all.map(to => [receiverKey(to), to])).values()];
}

/** A request that is bound to an address. */
export interface LoadTarget {
  options: {
    protocol: string;
    hostname: string;
    port: number;
    method: string;
    path: string;
    /** In lower case. */
    headers: Record<string, string>;
  };
  body?: string | Buffer;
}

export function originOf({ options }: LoadTarget): string {
  const { protocol, hostname, port } = options;
  return `${protocol}//${isIPv6(hostname) ? `[${hostname}]` : hostname}:${port}`;
}

export function isSafePath(path: string): boolean {
  const climbs = /(\/|%2f|%5c)(\.|%2e){2}(\/|%2f|%5c|;|$)/i.test(
    path.split(/[?#]/)[0],
  );
  return /^\/(?!\/)[!-[\]-~]*$/.test(path) && !climbs;
}

/** In lower case. Throws on one that cannot be sent, without its value. */
export function checkedHeaders(
  headers: Record<string, string>,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => {
      validateHeaderName(name);
      validateHeaderValue(name, value);
      return [name.toLowerCase(), value];
    }),
  );
}

/** The host comes from `baseUrl` alone, and the path cannot climb out of it. */
export function toLoadTarget(
  request: Pick<PlannedRequest, 'to' | 'method' | 'path' | 'body' | 'form' | 'headers'>,
  baseUrl: string,
): LoadTarget {
  const { method, path, form, headers = {} } = request;
  const base = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!base || !['http:', 'https:'].includes(base.protocol)) {
    throw new Error(
      `The address of ${request.to.service} is not an http:// or https:// URL.`,
    );
  }
  if (!isSafePath(path)) {
    throw new Error(
      `The path ${JSON.stringify(
        path.split('?')[0],
      )} must start with one slash, be URL-encoded, and have no ".." in it.`,
    );
  }
  const body = form ? String(new URLSearchParams(form)) : request.body;
  const { protocol } = base;
  return {
    options: {
      protocol,
      hostname: urlToHttpOptions(base).hostname!,
      port: Number(base.port || (protocol === 'https:' ? 443 : 80)),
      method,
      path: base.pathname.replace(/\/+$/, '') + path,
      headers: {
        'user-agent': 'faultline-load',
        ...(body !== undefined && {
          'content-type': form
            ? 'application/x-www-form-urlencoded'
            : 'application/json',
        }),
        ...checkedHeaders(headers),
      },
    },
    body,
  };
}
