import type { PlannedRequest } from '@faultline/plugin-chaos-common';
import { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { failureOf } from '../mix/Reply';
import { HttpSender } from '../transports/HttpSender';
import { isSafePath, toLoadTarget } from '../transports/LoadTarget';

const MAX_REPLY_BYTES = 16 * 2 ** 20;
const OF_ONE_HOP = /^(host|connection|keep-alive|transfer-encoding|upgrade|expect|content-length)$/;

export const WRITE_REFUSED = 'a write that is not allowed';
/** How the relay tells k6, and so its output, of a request that got no reply. A broken connection would make k6 send it again. */
export const RELAY_STATUS: Record<string, number> = {
  'a path that cannot be sent': 593,
  'a reply over 16 MiB': 594,
  [WRITE_REFUSED]: 595,
  'far more requests than planned': 596,
  ECONNREFUSED: 597,
  ECONNRESET: 598,
  timeout: 599,
};
const CAUSE_OF = { timeout: 'timeout', refused: 'ECONNREFUSED', reset: 'ECONNRESET' };

function passedOn(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !OF_ONE_HOP.test(name)));
}

export interface RelayOptions {
  request: PlannedRequest;
  baseUrl: string;
  timeoutMs: number;
  /** Counts a request, and says whether it may leave. */
  admit(): boolean;
  reusesConnections(): boolean;
}

/** The script's only way out. It holds the script to one service, and to the drill's timeout, ceiling and rule on writes. */
export class Relay {
  private readonly sender = new HttpSender();

  constructor(private readonly options: RelayOptions) {}

  async pass(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { request, baseUrl, timeoutMs, admit, reusesConnections } = this.options;
    const { method = 'GET', url: path = '' } = incoming;
    const body = await buffer(incoming);
    const refuse = (cause: string): void => {
      response.writeHead(RELAY_STATUS[cause]).end();
    };
    if (!['GET', 'HEAD'].includes(method) && !request.script!.writes)
      return refuse(WRITE_REFUSED);
    if (!isSafePath(path)) return refuse('a path that cannot be sent');
    if (!admit()) return refuse('far more requests than planned');

    const own = `http://${incoming.headers.host}`;
    const base = new URL(baseUrl);
    const site = `${base.protocol}//${request.headers?.host ?? base.host}`;
    const headers = { ...passedOn(incoming.headers), ...request.headers } as Record<string, string>;
    for (const name of ['origin', 'referer'])
      if (headers[name]) headers[name] = headers[name].replace(own, site);
    const answer = await this.sender.send(
      {
        ...toLoadTarget({ to: request.to, method, path, headers }, base.origin),
        body: body.length > 0 ? body : undefined,
      },
      { timeoutMs, reuse: reusesConnections(), keepBytes: MAX_REPLY_BYTES },
    );
    if (answer.error) return refuse(CAUSE_OF[failureOf(answer.error)]);
    if (answer.truncated) return refuse('a reply over 16 MiB');

    const { location, 'set-cookie': cookies } = answer.headers;
    response.writeHead(answer.status!, {
      ...passedOn(answer.headers),
      ...(location?.startsWith(`${site}/`) && { location: location.replace(site, own) }),
      // k6 would keep these cookies from the relay, which has another name and no TLS.
      ...(cookies && {
        'set-cookie': cookies.map(line => line.replace(/;\s*(secure(?=\s*(;|$))|domain=[^;]*)/gi, '')),
      }),
    });
    response.end(answer.body);
    return undefined;
  }

  close(): void {
    this.sender.close();
  }
}
