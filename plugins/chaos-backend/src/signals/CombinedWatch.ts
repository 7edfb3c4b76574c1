import { Clock, within } from '@faultline/connectors';
import {
  Reading,
  ServiceSignal,
  SignalDiscovery,
  TrafficCounts,
} from '@faultline/plugin-chaos-common';
import {
  SentLoad,
  SignalRequest,
  Signals,
  SignalSource,
  SignalWatch,
} from '@faultline/plugin-chaos-node';
import { Poller } from '../platform/Poller';
import {
  bestOf,
  combineDiscoveries,
  isUsable,
  timingOf,
} from './combineDiscoveries';

/** A slow source stands with its last answer, so that it holds up no other. */
const PATIENCE_MS = 750;
const FIRST_PATIENCE_MS = 2500;

interface Member {
  source: SignalSource;
  watch: SignalWatch;
  poller: Poller<Signals>;
}

/** Watches several sources, and reads each service from the one that sees it best. */
export class CombinedWatch implements SignalWatch {
  private readonly members: Member[];
  private readonly chosen = new Map<string, Member>();
  private pathMember?: Member;
  private hasRead = false;

  constructor(
    sources: SignalSource[],
    private readonly request: SignalRequest,
    private readonly clock: Clock,
  ) {
    this.members = sources.map(source => {
      const watch = source.watch(request);
      return {
        source,
        watch,
        poller: new Poller(clock, signal => watch.read(signal)),
      };
    });
  }

  async read(signal: AbortSignal): Promise<Signals> {
    const { members } = this;
    await within(
      this.clock,
      this.hasRead ? PATIENCE_MS : FIRST_PATIENCE_MS,
      () => Promise.all(members.map(({ poller }) => poller.refresh())),
      signal,
    ).catch(() => {});
    this.hasRead = true;
    if (members.every(({ poller }) => poller.error))
      throw new Error(members.map(({ poller }) => poller.error).join(' '));
    const readingOf = (id: string): Reading | null => {
      const reading = this.firstOf(
        this.chosen.has(id) ? [this.chosen.get(id)!] : members,
        ({ services }) => services[id],
      );
      // The source that counts a service's requests may not be the one that has its backlog.
      const withLag = this.firstOf(members, ({ services }) =>
        services[id]?.queueLag === undefined ? null : services[id],
      );
      return withLag
        ? {
            ...(reading ?? { ...withLag, partial: true }),
            queueLag: withLag.queueLag,
          }
        : reading;
    };
    return {
      services: Object.fromEntries(
        this.request.services.map(({ service }) => [
          service.id,
          readingOf(service.id),
        ]),
      ),
      path: this.firstOf(
        this.pathMember ? [this.pathMember] : members,
        ({ path }) => path,
      ),
    };
  }

  counts(): TrafficCounts {
    const all = new Map(
      this.members.map(member => [member, member.watch.counts?.()]),
    );
    return {
      services: Object.fromEntries(
        [...this.chosen].map(([id, member]) => [
          id,
          all.get(member)?.services[id],
        ]),
      ),
      path: this.pathMember && all.get(this.pathMember)?.path,
    };
  }

  confirm(load?: SentLoad): SignalDiscovery {
    const first = this.members.map(member => this.discoveryOf(member, load));
    const read = new Set<string>();
    for (const { service } of this.request.services) {
      const { index, signal } = bestOf(first, service.id);
      this.chosen.set(service.id, this.members[index]);
      if (isUsable(signal)) read.add(service.id);
    }
    // No source waits for a service that another one reads.
    const second = this.members.map((member, index) => {
      const rates = Object.entries(load?.rates ?? {}).filter(
        ([id]) => !read.has(id) || this.chosen.get(id) === member,
      );
      const { waitingFor } = this.discoveryOf(
        member,
        load && { ...load, rates: Object.fromEntries(rates) },
      );
      const isNeeded =
        rates.length > 0 || [...this.chosen.values()].includes(member);
      return { ...first[index], waitingFor: isNeeded ? waitingFor : undefined };
    });
    this.pathMember = this.members[first.findIndex(({ path }) => path)];
    return combineDiscoveries(second, this.request);
  }

  private firstOf(
    members: Member[],
    pick: (signals: Signals) => Reading | null,
  ): Reading | null {
    for (const { poller } of members) {
      const latest = poller.latest();
      const reading = latest && pick(latest.value);
      if (reading)
        return {
          ...reading,
          ageSeconds: reading.ageSeconds + latest.heldSeconds,
        };
    }
    return null;
  }

  /** A source that tells nothing of what it has is known by its readings. */
  private discoveryOf(
    { source, watch, poller }: Member,
    load?: SentLoad,
  ): SignalDiscovery {
    if (watch.confirm) return watch.confirm(load);
    const services = this.request.services.map(
      ({ service: { id } }): ServiceSignal => {
        const isRead = !!poller.latest()?.value.services[id];
        return {
          service: id,
          state: isRead ? 'measured' : 'unrecognised',
          message: isRead
            ? `${id} is read${source.synthetic ? ' by probes' : ''}.`
            : `No source has a reading of ${id}.`,
          synthetic: source.synthetic,
          metrics: [],
          choices: [],
        };
      },
    );
    return { services, timing: timingOf(source) };
  }
}
