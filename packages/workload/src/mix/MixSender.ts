import http from 'node:http';
import https from 'node:https';
import {
  LoadTarget,
  PlannedRequest,
  Receiver,
  toLoadTarget,
} from '../transports/LoadTarget';

/** A reply's body is kept up to this size. */
export const MAX_BODY_BYTES = 1024 * 1024;

/** What a user would see of one request. */
export interface Reply {
  /** Whether it met the entry's expectations. */
  ok: boolean;
  /** `unsent`: the sign-in or an earlier step of its journey failed, so it says nothing about this entry. */
  failure?: 'timeout' | 'refused' | 'reset' | 'status' | 'body' | 'unsent';
  /** The failure in a few words, such as `HTTP 503`. It holds no secret. */
  cause?: string;
  status?: number;
  contentType?: string;
  /** It may hold secrets, so it is for comparing, not for storing or showing. */
  body: string;
  truncated: boolean;
  durationMs: number;
}

export interface SendOptions {
  /** For the request under test only. */
  headers?: Record<string, string>;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** Sends single entries of a request mix. */
export class MixSender {
  private readonly targets: LoadTarget[];
  private readonly closing = new AbortController();

  /** Throws if an entry cannot be sent. */
  constructor(
    requests: PlannedRequest[],
    baseUrlOf: (receiver: Receiver) => string,
  ) {
    this.targets = requests.map(each => toLoadTarget(each, baseUrlOf(each.to)));
  }

  /** Sends an entry exactly once, on a connection of its own. Rejects only when the signal aborts. */
  send(
    index: number,
    { headers, timeoutMs, signal }: SendOptions,
  ): Promise<Reply> {
    const { options, body, expectedStatus } = this.targets[index];
    const startedAt = performance.now();
    const timeout = AbortSignal.timeout(timeoutMs);
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      let size = 0;
      const end = (reply: Partial<Reply>): void =>
        resolve({
          ...reply,
          ok: !reply.failure,
          body: Buffer.concat(chunks).subarray(0, MAX_BODY_BYTES).toString(),
          truncated: size > MAX_BODY_BYTES,
          durationMs: performance.now() - startedAt,
        });
      function fail({ code, syscall }: NodeJS.ErrnoException): void {
        if (signal?.aborted) reject(signal.reason);
        else if (timeout.aborted) end({ failure: 'timeout', cause: 'timeout' });
        else
          end({
            failure: syscall === 'connect' ? 'refused' : 'reset',
            cause: code,
          });
      }
      (options.protocol === 'https:' ? https : http)
        .request({
          ...options,
          headers: { ...options.headers, ...headers },
          agent: false,
          signal: AbortSignal.any([
            timeout,
            this.closing.signal,
            ...(signal ? [signal] : []),
          ]),
        })
        .on('error', fail)
        .on('response', response => {
          const status = response.statusCode!;
          const expected = expectedStatus
            ? status === expectedStatus
            : status < 400;
          response
            .on('error', fail)
            .on('data', chunk => {
              if (size < MAX_BODY_BYTES) chunks.push(chunk);
              size += chunk.length;
            })
            .on('end', () =>
              end({
                status,
                contentType: response.headers['content-type'],
                ...(!expected && {
                  failure: 'status',
                  cause: `HTTP ${status}`,
                }),
              }),
            );
        })
        .end(body);
    });
  }

  close(): void {
    this.closing.abort();
  }
}
