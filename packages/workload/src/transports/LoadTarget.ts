import { LoadPlan } from '@faultline/plugin-chaos-common';
import {
  RequestOptions,
  validateHeaderName,
  validateHeaderValue,
} from 'node:http';
import { urlToHttpOptions } from 'node:url';

export type PlannedRequest = LoadPlan['requests'][number];
export type Receiver = PlannedRequest['to'];

export function receiverKey({ namespace, name }: Receiver): string {
  return `${namespace}/${name}`;
}

/** A request of the mix, bound to its receiver's address. */
export interface LoadTarget {
  options: RequestOptions;
  body?: string;
  expectedStatus?: number;
  weight: number;
}

/** The host comes from `baseUrl` alone, and the path cannot climb out of it. Errors hold no header's value. */
export function toLoadTarget(
  request: PlannedRequest,
  baseUrl: string,
): LoadTarget {
  const { method, path, body, headers = {}, expectedStatus, weight } = request;
  const base = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!base || !['http:', 'https:'].includes(base.protocol)) {
    throw new Error(
      `The address of ${request.to.service} is not an http:// or https:// URL.`,
    );
  }
  const climbs = /(\/|%2f|%5c)(\.|%2e){2}(\/|%2f|%5c|;|$)/i.test(
    path.split(/[?#]/)[0],
  );
  if (!/^\/(?!\/)[!-[\]-~]*$/.test(path) || climbs) {
    throw new Error(
      `The path ${JSON.stringify(
        path,
      )} must start with one slash, be URL-encoded, and have no ".." in it.`,
    );
  }
  for (const [name, value] of Object.entries(headers)) {
    validateHeaderName(name);
    validateHeaderValue(name, value);
  }
  const { protocol, hostname, port } = urlToHttpOptions(base);
  return {
    options: {
      protocol,
      hostname,
      port,
      method,
      path: base.pathname.replace(/\/+$/, '') + path,
      headers: {
        'user-agent': 'faultline-load',
        ...(body !== undefined && {
          'content-type': 'application/json',
          'content-length': Buffer.byteLength(body),
        }),
        ...headers,
      },
    },
    body,
    expectedStatus,
    weight,
  };
}
