import { randomUUID } from 'node:crypto';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from './freePort';
import { LocalServer, serve } from './serve';

/** One call that a service makes for each request, and how it guards it. */
export interface CallSpec {
  to: string;
  method?: 'GET' | 'POST';
  path?: string;
  /** Zero is none. */
  timeoutMs: number;
  attempts?: number;
  /** Doubles with each attempt. */
  backOffMs?: number;
  idempotencyKey?: 'same' | 'fresh';
  /** A stand-in value, nothing in its place, or another call. */
  fallback?: 'value' | 'omit' | CallSpec;
  /** Opens after this many failures in a row, for everybody. */
  breaker?: { failures: number; openMs: number };
  cached?: boolean;
  dropsTrace?: boolean;
  /** Gives up when its own caller does. */
  cancels?: boolean;
  /** At its timeout it stops waiting, but leaves the call open. */
  races?: boolean;
}

/** By service, the calls that it makes side by side. Those that are only called need no entry. */
export type SystemSpec = Record<string, CallSpec[]>;

export interface System {
  /** As `faultline sweep --file` takes them. The services call these ports. */
  edges: { from: string; to: string; listen: string; upstream: string }[];
  urlOf(service: string): string;
  /** The POSTs that each service has received. */
  writes: Map<string, number>;
  close(): Promise<void>;
}

export function callsIn(calls: CallSpec[]): CallSpec[] {
  return calls.flatMap(call => [
    call,
    ...(typeof call.fallback === 'object' ? callsIn([call.fallback]) : []),
  ]);
}

interface Context {
  traceparent?: string;
  left: AbortSignal;
  portOf(to: string): number;
}

class Caller {
  private readonly agent = new Agent({ keepAlive: true });
  private readonly cache = new Map<CallSpec, unknown>();
  private readonly failures = new Map<CallSpec, number>();
  private readonly openUntil = new Map<CallSpec, number>();

  async call(spec: CallSpec, context: Context): Promise<unknown> {
    try {
      if (this.cache.has(spec)) return this.cache.get(spec);
      const reply = await this.withBreaker(spec, context);
      if (spec.cached) this.cache.set(spec, reply);
      return reply;
    } catch (error) {
      const { fallback } = spec;
      if (!fallback) throw error;
      if (typeof fallback === 'object') return this.call(fallback, context);
      return fallback === 'value' ? { ok: true } : undefined;
    }
  }

  close(): void {
    this.agent.destroy();
  }

  private async withBreaker(
    spec: CallSpec,
    context: Context,
  ): Promise<unknown> {
    if (Date.now() < (this.openUntil.get(spec) ?? 0)) throw new Error('Open');
    try {
      const reply = await this.withRetries(spec, context);
      this.failures.delete(spec);
      return reply;
    } catch (error) {
      const failures = (this.failures.get(spec) ?? 0) + 1;
      this.failures.set(spec, failures);
      if (spec.breaker && failures >= spec.breaker.failures)
        this.openUntil.set(spec, Date.now() + spec.breaker.openMs);
      throw error;
    }
  }

  private async withRetries(
    spec: CallSpec,
    context: Context,
  ): Promise<unknown> {
    const { attempts = 1, backOffMs = 0, idempotencyKey } = spec;
    const key = randomUUID();
    for (let attempt = 1; ; attempt++) {
      try {
        const own = idempotencyKey === 'fresh' ? randomUUID() : key;
        return await this.send(spec, context, idempotencyKey && own);
      } catch (error) {
        if (attempt >= attempts) throw error;
        if (backOffMs) await sleep(backOffMs * 2 ** (attempt - 1));
      }
    }
  }

  private send(
    { to, method, path, timeoutMs, dropsTrace, cancels, races }: CallSpec,
    { traceparent, left, portOf }: Context,
    key?: string,
  ): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const outgoing = request({
        host: '127.0.0.1',
        port: portOf(to),
        agent: this.agent,
        method,
        path,
        signal: cancels ? left : undefined,
        headers: {
          ...(traceparent && !dropsTrace && { traceparent }),
          ...(key && { 'idempotency-key': key }),
        },
      });
      const timer =
        timeoutMs > 0
          ? setTimeout(() => {
              reject(new Error('Timeout'));
              if (!races) outgoing.destroy();
            }, timeoutMs)
          : undefined;
      outgoing
        .on('close', () => clearTimeout(timer))
        .on('error', reject)
        .on('response', reply =>
          text(reply).then(
            () =>
              reply.statusCode === 200
                ? resolve({ ok: true })
                : reject(new Error(`HTTP ${reply.statusCode}`)),
            reject,
          ),
        )
        .end(method === 'POST' ? '{}' : undefined);
    });
  }
}

/** Real HTTP services in this process, which call each other at ports where proxies are to listen. */
export async function startSystem(spec: SystemSpec): Promise<System> {
  const ports = new Map<string, Map<string, number>>();
  for (const [from, calls] of Object.entries(spec)) {
    ports.set(from, new Map());
    for (const { to } of callsIn(calls))
      ports.get(from)!.set(to, await freePort());
  }
  const names = new Set(
    [...ports].flatMap(([from, own]) => [from, ...own.keys()]),
  );
  const caller = new Caller();
  const writes = new Map<string, number>();
  const servers = new Map<string, LocalServer>();
  for (const name of names)
    servers.set(
      name,
      await serve(async (incoming, response) => {
        if (incoming.resume().method === 'POST')
          writes.set(name, (writes.get(name) ?? 0) + 1);
        const left = new AbortController();
        response.on('close', () => response.writableEnded || left.abort());
        const context: Context = {
          traceparent: incoming.headers.traceparent as string | undefined,
          left: left.signal,
          portOf: to => ports.get(name)!.get(to)!,
        };
        try {
          const parts = await Promise.all(
            (spec[name] ?? []).map(async call => [
              call.to,
              await caller.call(call, context),
            ]),
          );
          response.end(JSON.stringify({ name, ...Object.fromEntries(parts) }));
        } catch {
          response.writeHead(502).end('{}');
        }
      }),
    );
  return {
    edges: [...ports].flatMap(([from, own]) =>
      [...own].map(([to, port]) => ({
        from,
        to,
        listen: `127.0.0.1:${port}`,
        upstream: servers.get(to)!.url,
      })),
    ),
    urlOf: service => servers.get(service)!.url,
    writes,
    async close() {
      caller.close();
      await Promise.all([...servers.values()].map(server => server.close()));
    },
  };
}
