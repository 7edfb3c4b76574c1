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
  SignalWatch,
} from '@faultline/plugin-chaos-node';
import { PrometheusClient } from '../PrometheusClient';
import { TrafficWatch } from '../../../signals/counting/TrafficWatch';
import { peerNames } from '../../../signals/discovery/peerNames';
import { QueryResult, OwnQueries } from './OwnQueries';
import { QueueLagQuery } from './QueueLagQuery';

/** The user's queries, any of which may be absent. */
export interface OwnParts {
  served?: OwnQueries;
  sent?: OwnQueries;
  queueLag?: QueueLagQuery;
  windowSeconds: number;
  lagSeconds: number;
}

/** Lays the answers to the user's own queries over what Faultline finds by itself. */
export class OwnQueriesWatch implements SignalWatch {
  private measured = new Map<string, QueryResult>();

  constructor(
    private readonly found: TrafficWatch,
    private readonly request: SignalRequest,
    private readonly client: PrometheusClient,
    private readonly own: OwnParts,
  ) {}

  async read(signal: AbortSignal): Promise<Signals> {
    const { served, sent, queueLag } = this.own;
    const { services, path } = this.request;
    const deployments = services.map(peer => peer.deployment);
    const [signals, answers] = await Promise.all([
      this.found.read(signal),
      this.client.instantAll(
        {
          ...served?.queries(deployments),
          ...queueLag?.queries(deployments),
          ...(path?.from.length &&
            sent?.queries(path.from, peerNames(this.request))),
        },
        signal,
      ),
    ]);
    const readings = services.map(({ service: { id }, deployment }) => {
      const found = signals.services[id];
      if (served) this.measured.set(id, served.measure(answers, [deployment]));
      const reading = served ? this.toReading(this.measured.get(id)!) : found;
      return [
        id,
        reading && {
          ...reading,
          ...(found?.queueLag !== undefined && { queueLag: found.queueLag }),
          ...queueLag?.measure(answers, deployment),
        },
      ];
    });
    return {
      services: Object.fromEntries(readings),
      path: sent
        ? this.toReading(sent.measure(answers, path?.from ?? []))
        : signals.path,
    };
  }

  counts(): TrafficCounts {
    const { services, path } = this.found.counts();
    return {
      services: this.own.served ? {} : services,
      path: this.own.sent ? undefined : path,
    };
  }

  confirm(load?: SentLoad): SignalDiscovery {
    return this.overlay(this.found.confirm(this.own.served ? undefined : load));
  }

  describe(maxAgeSeconds: number): SignalDiscovery {
    return this.overlay(this.found.describe(maxAgeSeconds));
  }

  private overlay(found: SignalDiscovery): SignalDiscovery {
    const { served, sent, windowSeconds, lagSeconds } = this.own;
    if (!served && !sent) return found;
    const path = {
      counter: 'queries.path',
      statusLabels: [],
      routeLabels: [],
      peerLabel: sent?.peerLabel,
    };
    return {
      services: served
        ? found.services.map(signal => this.signalOf(signal))
        : found.services,
      path: sent ? path : found.path,
      timing: {
        windowSeconds,
        lagSeconds: Math.max(lagSeconds, served ? 0 : found.timing.lagSeconds),
      },
      waitingFor: served ? undefined : found.waitingFor,
    };
  }

  private toReading({
    reading,
    ageSeconds = Infinity,
  }: QueryResult): Reading | null {
    return reading && ageSeconds <= this.own.windowSeconds
      ? { ...reading, ageSeconds }
      : null;
  }

  private signalOf({ service, ...found }: ServiceSignal): ServiceSignal {
    const { ageSeconds, reading } = this.measured.get(service) ?? {};
    const { served, windowSeconds, lagSeconds } = this.own;
    const base = { service, metrics: [], choices: [] };
    const broken = { ...base, state: 'stale', blocks: true } as const;
    if (ageSeconds !== undefined && ageSeconds > windowSeconds)
      return {
        ...broken,
        message: `The newest sample of ${service} is ${Math.round(
          ageSeconds,
        )} s old.`,
        remedy: `Check that Prometheus still scrapes it, and every ${lagSeconds} s as scrapeIntervalSeconds says.`,
      };
    if (reading === null)
      return {
        ...broken,
        message: `The queries give NaN, an infinity or several series for ${service}.`,
        remedy: `Make each query give one finite series per service, as with sum by (${served!.labels.kept.join(
          ', ',
        )}).`,
      };
    if (reading && ageSeconds !== undefined)
      return {
        ...base,
        state: reading.requestRate > 0 ? 'measured' : 'idle',
        message: `${service} is read by the environment's own queries.`,
      };
    return {
      ...base,
      state: 'unrecognised',
      message: `The environment's own queries give no rate for ${service}.`,
      remedy:
        'Send it a request, or correct the queries, labels, serviceName, matchers or scrapeIntervalSeconds in its signals.',
      mayAppear:
        found.mayAppear || found.metrics.length > 0 || ageSeconds !== undefined,
    };
  }
}
