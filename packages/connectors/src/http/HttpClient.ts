import { Config } from '@backstage/config';
import { readFile } from 'node:fs/promises';
import { IncomingHttpHeaders } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { errors, request } from 'undici';
import { systemClock, within } from '../time/Clock';
import { dispatcherFor } from './dispatcherFor';
import {
  HttpError,
  networkCode,
  remedyForNetwork,
  remedyForStatus,
} from './HttpError';
import { HttpOptions, readHttpOptions } from './readHttpOptions';

const DEFAULT_TIMEOUT_SECONDS = 10;
const DEFAULT_MAX_BYTES = 32 * 2 ** 20;
const MAX_RETRY_WAIT_SECONDS = 300;
/** A rate limit passes if one waits. An outage is better reported. */
const MAX_RETRIES: Record<number, number> = { 429: 10, 502: 2, 503: 2, 504: 2 };

type Parameters = Record<string, string | number | string[] | undefined>;

/** What the code, rather than the configuration, knows about a service. */
export interface HttpService {
  /** Its name in errors, such as `Prometheus`. */
  service: string;
  /** The `Authorization` header for a token, where that is not `Bearer <token>`. */
  authorization?: (token: string) => string;
}

export interface HttpCall {
  method?: 'GET' | 'POST' | 'PUT' | 'DELETE';
  query?: Parameters;
  form?: Parameters;
  json?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** Statuses other than 2xx that are answers rather than errors. */
  accept?: number[];
  /** How often to wait and try again on 429, or at most twice on 502, 503 and 504, for as long as the service asks. */
  retries?: number;
  maxBytes?: number;
}

export interface HttpReply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

function encode(parameters: Parameters = {}): string {
  return new URLSearchParams(
    Object.entries(parameters).flatMap(([name, values]) =>
      [values ?? []].flat().map(value => [name, String(value)]),
    ),
  ).toString();
}

function secondsToWait({ headers }: HttpReply, attempt: number): number {
  const asked = String(
    headers['retry-after'] ??
      headers['ratelimit-reset'] ??
      headers['x-ratelimit-period-in-sec'],
  );
  const seconds = /^[\d.]+$/.test(asked)
    ? Number(asked)
    : (Date.parse(asked) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? 2 ** attempt : Math.max(0, seconds);
}

/** Calls one outside service, within a timeout and a reply size, and only ever at its configured address. */
export class HttpClient {
  /** Such as `Prometheus at https://metrics.example.com`. */
  readonly label: string;
  // Truly private, so that logging a client shows no secret.
  readonly #options: HttpOptions & HttpService;
  #fileTokens: string[] = [];

  static fromConfig(
    config: Config,
    service: HttpService & { defaultUrl?: string; timeoutSeconds?: number },
  ): HttpClient {
    const options = readHttpOptions(config, service.defaultUrl);
    return new HttpClient({
      ...service,
      ...options,
      timeoutSeconds: options.timeoutSeconds ?? service.timeoutSeconds,
    });
  }

  constructor(options: HttpOptions & HttpService) {
    this.#options = { ...options, url: options.url.replace(/\/+$/, '') };
    this.label = `${options.service} at ${new URL(options.url).origin}`;
  }

  /** `path` starts with a slash, and is appended to the configured url. */
  async send(path: string, call: HttpCall = {}): Promise<HttpReply> {
    // undici's RetryAgent would lose the last reply's text, and fails on early hints.
    for (let attempt = 0; ; attempt++) {
      const reply = await this.sendOnce(path, call);
      const { status } = reply;
      if (status < 300 || call.accept?.includes(status)) return reply;
      const wait = secondsToWait(reply, attempt);
      const retries = Math.min(call.retries ?? 0, MAX_RETRIES[status] ?? 0);
      if (attempt >= retries || wait > MAX_RETRY_WAIT_SECONDS) {
        const said = this.quote(reply.body.toString());
        throw new HttpError(
          `${this.label} answered HTTP ${status}${said && `: ${said}`}.`,
          remedyForStatus(status),
          status,
        );
      }
      await sleep(wait * 1000, undefined, { signal: call.signal });
    }
  }

  async json<T = unknown>(path: string, call: HttpCall = {}): Promise<T> {
    const reply = await this.send(path, call);
    try {
      return JSON.parse(reply.body.toString());
    } catch {
      throw this.unexpectedReply('is not JSON');
    }
  }

  /** The error for a reply of the wrong shape. `how` continues "a reply that". */
  unexpectedReply(how: string): HttpError {
    return new HttpError(
      `${this.label} gave a reply that ${how}.`,
      "Check that its url is the API's base address, and that no sign-in page stands before it.",
    );
  }

  /** Text from the service, made fit for a message: short, and without any secret that it echoes. */
  quote(text: string): string {
    const { token, basicAuth, headers = {} } = this.#options;
    const secrets = [
      token,
      ...this.#fileTokens,
      basicAuth?.password,
      basicAuth && this.basicCredentials(),
      // A server may echo only the credential of a value such as `Bearer abc`.
      ...Object.values(headers).flatMap(value => [
        value,
        value.split(' ').at(-1),
      ]),
    ]
      .flatMap(secret => secret?.trim() || [])
      .flatMap(secret => [
        secret,
        encodeURIComponent(secret),
        JSON.stringify(secret).slice(1, -1),
      ])
      .sort((a, b) => b.length - a.length);
    return secrets
      .reduce((rest, secret) => rest.replaceAll(secret, '***'), text)
      .slice(0, 300)
      .replace(/\s+/g, ' ')
      .trim();
  }

  private basicCredentials(): string {
    const { username, password } = this.#options.basicAuth!;
    return Buffer.from(`${username}:${password}`).toString('base64');
  }

  private async authorization(): Promise<string | undefined> {
    const {
      basicAuth,
      tokenFile,
      authorization = (token: string) => `Bearer ${token}`,
    } = this.#options;
    if (basicAuth) return `Basic ${this.basicCredentials()}`;
    if (!tokenFile)
      return this.#options.token && authorization(this.#options.token.trim());
    const token = await readFile(tokenFile, 'utf8').catch(error => {
      throw new HttpError(
        `The token file of ${this.label} cannot be read (${error.code}).`,
        'Check its tokenFile, and that the backend may read it.',
      );
    });
    // A call in flight may still echo the token before this one.
    if (token !== this.#fileTokens[0])
      this.#fileTokens = [token, ...this.#fileTokens.slice(0, 1)];
    return authorization(token.trim());
  }

  private async sendOnce(path: string, call: HttpCall): Promise<HttpReply> {
    const {
      url: base,
      ca,
      tenant,
      headers,
      timeoutSeconds = DEFAULT_TIMEOUT_SECONDS,
    } = this.#options;
    const { maxBytes = DEFAULT_MAX_BYTES, form, json } = call;
    const url = new URL(`${base}/${path.replace(/^\//, '')}`);
    if (call.query) url.search = encode(call.query);
    const body = form ? encode(form) : JSON.stringify(json);
    const method = call.method ?? (body === undefined ? 'GET' : 'POST');
    const authorization = await this.authorization();
    // Of two spellings of a name, the later one wins.
    const allHeaders = Object.fromEntries(
      Object.entries({
        accept: 'application/json',
        'user-agent': 'faultline',
        ...(body !== undefined && {
          'content-type': form
            ? 'application/x-www-form-urlencoded'
            : 'application/json',
        }),
        ...(tenant && { 'x-scope-orgid': tenant }),
        ...(authorization && { authorization }),
        ...headers,
        ...call.headers,
      }).map(([name, value]) => [name.toLowerCase(), value]),
    );
    // A form is a query too long for a URL.
    const repeatable = method !== 'POST' || Boolean(form);
    const dispatcher = dispatcherFor(maxBytes, ca);
    let attempt: AbortSignal | undefined;
    const ask = async (signal: AbortSignal): Promise<HttpReply> => {
      attempt = signal;
      const options = { method, body, signal, dispatcher, headers: allHeaders };
      const reply = await request(url, options).catch(error => {
        // The server may close a kept-alive connection just as it is used again.
        if (!repeatable || networkCode(error) !== 'ECONNRESET') throw error;
        return request(url, options);
      });
      const bytes = Buffer.from(await reply.body.arrayBuffer());
      return { status: reply.statusCode, headers: reply.headers, body: bytes };
    };
    try {
      return await within(systemClock, timeoutSeconds * 1000, ask, call.signal);
    } catch (error) {
      if (call.signal?.aborted) {
        throw new HttpError(
          `${this.label} had not answered when the call was given up.`,
          'Check its health and load.',
        );
      }
      if (attempt?.aborted) {
        throw new HttpError(
          `${this.label} did not answer within ${timeoutSeconds} s.`,
          'Check its health and load, or raise its timeoutSeconds.',
        );
      }
      if (error instanceof errors.ResponseExceededMaxSizeError) {
        throw new HttpError(
          `${this.label} sent a reply of more than ${maxBytes} bytes.`,
          'Ask for less at a time.',
        );
      }
      const code = networkCode(error as NodeJS.ErrnoException);
      throw new HttpError(
        `${this.label} cannot be reached (${code}).`,
        remedyForNetwork(code),
      );
    }
  }
}
