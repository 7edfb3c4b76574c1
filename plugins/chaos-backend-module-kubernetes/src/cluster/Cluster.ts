import { IncomingMessage } from 'node:http';
import { Duplex, Readable } from 'node:stream';
import { ClusterError, hasStatus } from './ClusterError';
import { ClusterSource } from './ClusterSource';
import { Connection } from './Connection';
import {
  ContainerRef,
  execInContainer,
  ExecRequest,
  ExecResult,
} from './execInContainer';
import { forwardPort, PodPort } from './forwardPort';
import { readBody, refusal } from './replies';
import { resourcePath } from './resourcePath';
import { untilAborted } from './untilAborted';

const CALL_TIMEOUT_MS = 30_000;
const PATCH_TYPES = {
  merge: 'application/merge-patch+json',
  'strategic-merge': 'application/strategic-merge-patch+json',
  json: 'application/json-patch+json',
  apply: 'application/apply-patch+yaml',
};

export interface ClusterRequest {
  /** GET by default. */
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  /** How a PATCH is applied: `merge` by default. */
  patch?: keyof typeof PATCH_TYPES;
}

function withQuery({ path, query = {} }: ClusterRequest): string {
  const pairs = Object.entries(query)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [key, String(value)]);
  return pairs.length ? `${path}?${new URLSearchParams(pairs)}` : path;
}

/** A small client of the Kubernetes API. Every failure is a `ClusterError`. */
export class Cluster {
  /** Reads the address and credentials, and contacts nothing. */
  static async from(source: ClusterSource): Promise<Cluster> {
    return new Cluster(new Connection(source, await source()));
  }

  /** For a source that has to ask another system, which then happens at the first call. */
  static later(source: ClusterSource): Cluster {
    return new Cluster(new Connection(source));
  }

  readonly #connection: Connection;

  private constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** For messages: the API server's host. */
  get host(): string {
    const server = this.#connection.kubeConfig?.getCurrentCluster()!.server;
    return server ? new URL(server).host : 'an address not yet known';
  }

  /** Everything that the cluster is called, to tell whether it is production. */
  names(
    signal: AbortSignal,
  ): Promise<{ cluster: string; context: string; host: string }> {
    return this.#call(signal, async bounded => {
      const kubeConfig = await this.#connection.locate(bounded);
      return {
        cluster: kubeConfig.getCurrentCluster()!.name,
        context: kubeConfig.getCurrentContext(),
        host: this.host,
      };
    });
  }

  /** The reply's JSON. Throws unless the status is 2xx. */
  async request<T>(request: ClusterRequest, signal: AbortSignal): Promise<T> {
    const { status, body } = await this.requestText(request, signal);
    if (status >= 300) throw refusal(status, body);
    try {
      return JSON.parse(body);
    } catch {
      throw new ClusterError(
        `${this.host} did not answer with JSON. Check that it is a Kubernetes API server.`,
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
      since,
    }: ContainerRef & {
      tailLines?: number;
      /** Each line then starts with its time. */ since?: Date;
    },
    signal: AbortSignal,
  ): Promise<string> {
    const path = resourcePath('v1', namespace, 'pods', pod, 'log');
    const { status, body } = await this.requestText(
      {
        path,
        query: {
          container,
          tailLines,
          ...(since && { sinceTime: since.toISOString(), timestamps: true }),
        },
      },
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
  exec(request: ExecRequest, signal: AbortSignal): Promise<ExecResult> {
    return this.#call(signal, async bounded => {
      await this.#connection.signIn(bounded);
      return execInContainer(this.#connection.kubeConfig!, request, bounded);
    });
  }

  /** Resolves once the stream is joined to the pod's port. */
  forward(to: PodPort, stream: Duplex, signal: AbortSignal): Promise<void> {
    return this.#call(signal, async bounded => {
      await this.#connection.signIn(bounded);
      const { kubeConfig } = this.#connection;
      await untilAborted(forwardPort(kubeConfig!, to, stream), bounded);
    });
  }

  #send(
    request: ClusterRequest,
    signal: AbortSignal,
  ): Promise<IncomingMessage> {
    const { method = 'GET', body, patch = 'merge' } = request;
    const contentType =
      method === 'PATCH' ? PATCH_TYPES[patch] : 'application/json';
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
        `Cannot reach the cluster at ${this.host}: ${cause}`,
      );
    } finally {
      clearTimeout(timer);
    }
  }
}
