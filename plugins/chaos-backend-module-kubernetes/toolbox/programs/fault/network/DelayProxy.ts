import { connect, createServer, Server, Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  destinationOf,
  DRAIN_MS,
  FaultProxy,
  listenFor,
  Upstream,
} from './FaultProxy';

const MAX_HELD_BYTES = 1024 * 1024;
const QUIET_MS = 20;

/** One connection, whose bytes towards the server are held back, in order. */
class DelayedConnection {
  /** A null chunk is the end of the stream. */
  readonly #held: { chunk: Buffer | null; dueAt: number }[] = [];
  #heldBytes = 0;
  #timer?: NodeJS.Timeout;
  #answeredAt: number | undefined = 0;

  constructor(
    private readonly client: Socket,
    private readonly server: Socket,
    delayOf: (chunk: Buffer) => number,
  ) {
    client.on('data', (chunk: Buffer) => this.#hold(chunk, delayOf(chunk)));
    client.on('end', () => this.#hold(null, 0));
    client.on('error', () => server.destroy());
    server.on('error', () => client.destroyed || client.resetAndDestroy());
    server.on('data', () => {
      this.#answeredAt = performance.now();
    });
    server.on('drain', () => this.#release());
    server.pipe(client);
  }

  /** Whether the server spoke last, a moment ago or more: between calls, for most protocols. */
  get isAtRest(): boolean {
    return (
      this.#held.length === 0 &&
      this.#answeredAt !== undefined &&
      performance.now() - this.#answeredAt > QUIET_MS
    );
  }

  flush(): void {
    for (const entry of this.#held) entry.dueAt = 0;
    this.#release();
  }

  close(): void {
    this.server.destroy();
    this.client.destroySoon();
  }

  #hold(chunk: Buffer | null, delayMs: number): void {
    this.#held.push({ chunk, dueAt: performance.now() + delayMs });
    this.#heldBytes += chunk?.length ?? 0;
    this.#release();
  }

  #release(): void {
    clearTimeout(this.#timer);
    while (this.#held.length > 0 && this.#held[0].dueAt <= performance.now()) {
      const { chunk } = this.#held.shift()!;
      this.#heldBytes -= chunk?.length ?? 0;
      this.#answeredAt = undefined;
      if (chunk) this.server.write(chunk);
      else this.server.end();
    }
    if (this.#heldBytes > MAX_HELD_BYTES || this.server.writableNeedDrain)
      this.client.pause();
    else this.client.resume();
    if (this.#held.length > 0)
      this.#timer = setTimeout(
        () => this.#release(),
        this.#held[0].dueAt - performance.now(),
      );
  }
}

/** Delays what callers send over TCP, whatever the protocol. Scrapes of `metricsPath` pass at once. */
export class DelayProxy implements FaultProxy {
  readonly description: string;
  hits = 0;
  readonly #servers: Server[] = [];
  readonly #connections = new Set<DelayedConnection>();
  #draining = false;

  constructor(
    private readonly delay: { latencyMs: number; jitterMs: number },
    private readonly metricsPath?: string,
  ) {
    this.description = `A proxy delays calls by ${delay.latencyMs} ms`;
  }

  listen(upstream: Upstream): Promise<number> {
    const options = { allowHalfOpen: true, noDelay: true };
    const listener = createServer(options, client => {
      const server = connect({
        ...destinationOf(upstream, client),
        ...options,
      });
      const connection = new DelayedConnection(client, server, chunk =>
        this.#delayOf(chunk),
      );
      this.#connections.add(connection);
      server.on('close', () => this.#connections.delete(connection));
    });
    this.#servers.push(listener);
    return listenFor(listener, upstream);
  }

  async drain(): Promise<void> {
    this.#draining = true;
    for (const connection of this.#connections) connection.flush();
    const until = performance.now() + DRAIN_MS;
    while (this.#connections.size > 0) {
      for (const connection of this.#connections) {
        if (connection.isAtRest || performance.now() > until)
          connection.close();
      }
      await sleep(QUIET_MS / 2);
    }
    for (const server of this.#servers) server.close();
  }

  #delayOf(chunk: Buffer): number {
    const isScrape =
      this.metricsPath &&
      chunk.toString('latin1', 0, 256).startsWith(`GET ${this.metricsPath}`);
    if (this.#draining || isScrape) return 0;
    this.hits++;
    return this.delay.latencyMs + (Math.random() * 2 - 1) * this.delay.jitterMs;
  }
}
