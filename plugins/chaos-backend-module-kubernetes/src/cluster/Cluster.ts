import { IncomingMessage } from 'node:http';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { V1Status } from '@kubernetes/client-node';
import { ClusterError, hasStatus } from './ClusterError';
import { ClusterSource } from './ClusterSource';
import { Connection } from './Connection';
import { untilAborted } from './untilAborted';

const CALL_TIMEOUT_MS = 30_000;
const MAX_REPLY_BYTES = 64 * 1024 * 1024;

export interface ClusterRequest {
  /** GET by default. */
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  /** How a PATCH is applied: `merge` by default. */
  patch?: 'merge' | 'strategic-merge' | 'json';
}

export interface ContainerRef {
  namespace: string;
  pod: string;
  container: string;
}

export interface ExecResult {
  exitCode: number;
  stdout: string;
  stderr: string;
}

/** The path of a namespaced collection, or of an object or subresource in it. */
export function resourcePath(
  apiVersion: string,
  namespace: string,
  ...parts: string[]
): string {
  const root = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
  return `${root}/namespaces/${[namespace, ...parts]
    .map(encodeURIComponent)
    .join('/')}`;
}

function withQuery({ path, query = {} }: ClusterRequest): string {
  const pairs = Object.entries(query)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [key, String(value)]);
  return pairs.length ? `${path}?${new URLSearchParams(pairs)}` : path;
}

async function readBody(reply: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of reply) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES)
      throw new Error('its reply is larger than 64 MiB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function refusal(status: number, body: string): ClusterError {
  let reason: string | undefined;
  try {
    reason = (JSON.parse(body) as V1Status).message;
  } catch {
    // A proxy in front of the API server answered, and its page may echo our headers.
  }
  return new ClusterError(
    `The cluster answered ${status}${reason ? `: ${reason}` : ''}`,
    status,
  );
}

/** A small client of the Kubernetes API. Every failure is a `ClusterError`. */
export class Cluster {
  /** Reads the address and credentials, and contacts nothing. */
  static async from(source: ClusterSource): Promise<Cluster> {
    return new Cluster(new Connection(source, await source()));
  }

  readonly #connection: Connection;

  private constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Everything that the cluster is called, to tell whether it is production. */
  get names(): { cluster: string; context: string; host: string } {
    const { kubeConfig, server } = this.#connection;
    return {
      cluster: kubeConfig.getCurrentCluster()!.name,
      context: kubeConfig.getCurrentContext(),
      host: new URL(server).host,
    };
  }

  /** The reply's JSON. Throws unless the status is 2xx. */
  async request<T>(request: ClusterRequest, signal: AbortSignal): Promise<T> {
    const { status, body } = await this.requestText(request, signal);
    if (status >= 300) throw refusal(status, body);
    try {
      return JSON.parse(body);
    } catch {
      throw new ClusterError(
        `${this.names.host} did not answer with JSON. Check that it is a Kubernetes API server.`,
      );
    }
  }

  /** Like `request`, but what is not there gives undefined. */
  async requestOptional<T>(
    request: ClusterRequest,
    signal: AbortSignal,
  ): Promise<T | undefined> {
    try {
      return await this.request<T>(request, signal);
    } catch (error) {
      if (hasStatus(error, 404)) return undefined;
      throw error;
    }
  }

  async list<T>(
    path: string,
    query: ClusterRequest['query'],
    signal: AbortSignal,
  ): Promise<T[]> {
    const { items } = await this.request<{ items: T[] | null }>(
      { path, query },
      signal,
    );
    return items ?? [];
  }

  /** The reply as it came, whatever its status. */
  requestText(
    request: ClusterRequest,
    signal: AbortSignal,
  ): Promise<{ status: number; body: string }> {
    return this.#call(signal, async bounded => {
      const reply = await this.#send(request, bounded);
      return { status: reply.statusCode!, body: await readBody(reply) };
    });
  }

  async logs(
    {
      namespace,
      pod,
      container,
      tailLines,
    }: ContainerRef & { tailLines?: number },
    signal: AbortSignal,
  ): Promise<string> {
    const path = resourcePath('v1', namespace, 'pods', pod, 'log');
    const { status, body } = await this.requestText(
      { path, query: { container, tailLines } },
      signal,
    );
    if (status >= 300) throw refusal(status, body);
    return body;
  }

  /** A container's log from its start, until the container ends or the signal aborts. */
  followLogs(
    { namespace, pod, container }: ContainerRef,
    signal: AbortSignal,
  ): Promise<Readable> {
    const path = resourcePath('v1', namespace, 'pods', pod, 'log');
    return this.#call(signal, async bounded => {
      const reply = await untilAborted(
        this.#send({ path, query: { container, follow: true } }, signal),
        bounded,
      );
      if (reply.statusCode !== 200)
        throw refusal(
          reply.statusCode!,
          await untilAborted(readBody(reply), bounded),
        );
      return reply;
    });
  }

  /** Runs a program, without a shell. Throws if it could not be started, and not for its exit code. */
  exec(
    {
      namespace,
      pod,
      container,
      command,
    }: ContainerRef & { command: string[] },
    signal: AbortSignal,
  ): Promise<ExecResult> {
    return this.#call(signal, async bounded => {
      const { Exec } = await import('@kubernetes/client-node');
      await this.#connection.signIn(bounded);
      const [stdout, stderr] = [new PassThrough(), new PassThrough()];
      const output = Promise.all([text(stdout), text(stderr)]);
      const ended = new Promise<V1Status>((resolve, reject) => {
        new Exec(this.#connection.kubeConfig)
          .exec(
            namespace,
            pod,
            container,
            command,
            stdout,
            stderr,
            null,
            false,
            resolve,
          )
          .then(
            socket => {
              socket.on('close', () =>
                reject(
                  new Error('the connection closed before the command ended'),
                ),
              );
              const close = () => socket.terminate();
              ended.then(close, close);
            },
            event => {
              const status = /response: (\d+)/.exec(event.message)?.[1];
              reject(
                status
                  ? new ClusterError(
                      `The cluster answered ${status} to exec in ${pod}/${container}.`,
                      Number(status),
                    )
                  : event,
              );
            },
          );
        untilAborted(output, bounded).catch(reject);
      });
      const status = await ended;
      const exitCode =
        status.status === 'Success'
          ? '0'
          : status.details?.causes?.find(({ reason }) => reason === 'ExitCode')
              ?.message;
      if (!exitCode)
        throw new ClusterError(
          `Cannot exec in ${pod}/${container}: ${status.message}`,
          status.code,
        );
      const [out, err] = await output;
      return { exitCode: Number(exitCode), stdout: out, stderr: err };
    });
  }

  #send(
    request: ClusterRequest,
    signal: AbortSignal,
  ): Promise<IncomingMessage> {
    const { method = 'GET', body, patch = 'merge' } = request;
    const contentType =
      method === 'PATCH'
        ? `application/${patch}-patch+json`
        : 'application/json';
    return this.#connection.send(
      {
        method,
        path: withQuery(request),
        headers: body === undefined ? {} : { 'content-type': contentType },
        body: JSON.stringify(body),
      },
      signal,
    );
  }

  async #call<T>(
    signal: AbortSignal,
    call: (bounded: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), CALL_TIMEOUT_MS);
    const bounded = AbortSignal.any([signal, timeout.signal]);
    try {
      return await call(bounded);
    } catch (error) {
      if (error instanceof ClusterError) throw error;
      const { message, code } = error as NodeJS.ErrnoException;
      const cause = bounded.aborted
        ? 'it did not answer in time'
        : message || code;
      throw new ClusterError(
        `Cannot reach the cluster at ${this.names.host}: ${cause}`,
      );
    } finally {
      clearTimeout(timer);
    }
  }
}
