import type { PlannedRequest } from '@faultline/plugin-chaos-common';
import { Http2Sender } from '../transports/Http2Sender';
import { HttpSender } from '../transports/HttpSender';
import { Receiver } from '../transports/LoadTarget';
import { Entry } from './Entry';
import { Reply, unsent } from './Reply';
import { Session } from './Session';
import { User } from './User';

export interface SendOptions {
  /** For the request under test only, in lower case. */
  headers?: Record<string, string>;
  /** Of each request. */
  timeoutMs: number;
  signal?: AbortSignal;
}

/** Sends the entries of a request mix, and keeps their sessions. */
export class MixSender {
  /** In the order of the mix. */
  readonly entries: Entry[];
  private readonly senders = { http: new HttpSender(), http2: new Http2Sender() };
  private readonly sessions = new Map<string, Session>();

  /** Contacts nothing. Throws if an entry cannot be sent. */
  constructor(
    requests: PlannedRequest[],
    private readonly baseUrlOf: (receiver: Receiver) => string,
  ) {
    if (requests.some(request => request.script))
      throw new Error('A k6 script cannot be sent one request at a time. List its requests instead.');
    this.entries = requests.map(request => {
      const protos = requests
        .filter(({ to }) => to.service === request.to.service)
        .flatMap(other => other.protos ?? []);
      return new Entry(
        { ...request, protos: protos.length > 0 ? protos : undefined },
        baseUrlOf(request.to),
        this.senders,
        this.sessionOf(request),
      );
    });
  }

  get inFlight(): number {
    return this.senders.http.inFlight + this.senders.http2.inFlight;
  }

  /** Signs in, and learns the gRPC types. Throws, with the cause, where `send` would give `unsent` for those. */
  async prepare(timeoutMs: number): Promise<void> {
    await Promise.all(
      this.entries.map(entry =>
        entry.prepare(timeoutMs).catch(({ message }) => {
          const { method, path, to } = entry.request;
          throw new Error(`${method} ${path} cannot be sent to ${to.service}: ${message}.`);
        }),
      ),
    );
  }

  /** The indexes of the steps of an entry's journey, or its own alone. */
  stepsOf(index: number): number[] {
    const { journey } = this.entries[index].request;
    return journey
      ? this.entries.flatMap(({ request }, step) => (request.journey === journey ? step : []))
      : [index];
  }

  /**
   * Sends an entry exactly once, on a connection of its own, after the earlier steps of its
   * journey. Rejects only when the signal aborts.
   */
  async send(index: number, { headers, timeoutMs, signal }: SendOptions): Promise<Reply> {
    const entry = this.entries[index];
    const user = entry.request.journey ? new User() : undefined;
    const attempt = { user, timeoutMs, signal, reuse: false };
    signal?.throwIfAborted();
    for (const step of this.stepsOf(index).filter(each => each < index)) {
      const { ok, cause } = await this.entries[step].send(attempt);
      signal?.throwIfAborted();
      const { method, path } = this.entries[step].request;
      if (!ok) return unsent(`the earlier step ${method} ${path} failed (${cause})`);
    }
    const reply = await entry.send({ ...attempt, headers, wantsBody: true });
    signal?.throwIfAborted();
    return reply;
  }

  close(): void {
    this.senders.http.close();
    this.senders.http2.close();
  }

  private sessionOf({ signIn, to }: PlannedRequest): Session | undefined {
    if (!signIn) return undefined;
    const key = JSON.stringify([signIn.name, to.service]);
    if (!this.sessions.has(key)) {
      const steps = signIn.steps.map(step => {
        const entry = new Entry(step, step.origin ?? this.baseUrlOf(step.to), this.senders);
        return (user: User, timeoutMs: number) =>
          entry.send({ user, timeoutMs, reuse: false, wantsBody: true });
      });
      this.sessions.set(key, new Session({ ...signIn, site: to.service, steps }));
    }
    return this.sessions.get(key);
  }
}
