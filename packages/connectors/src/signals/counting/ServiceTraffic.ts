import { Peer } from '@faultline/plugin-chaos-node';
import { DIALECTS, Side } from '../discovery/dialects';
import { Found } from '../discovery/findUnder';
import { withoutPort } from '../discovery/peerNames';
import { keyOf, RequestMetric } from '../discovery/RequestMetric';
import { Labels } from '../discovery/MetricSample';
import { SignalProblem } from '../freshnessCheck';
import { chooseView, View } from './chooseView';
import { OwnLoad } from './compareWithLoad';
import { CounterLog } from './CounterLog';

/** The far end of the faulted path, for a service that calls it. */
export interface Callee {
  names: string[];
  isOnlyCallee: boolean;
}

/** All that a watch knows of one service. A reader fills it in. */
export class ServiceTraffic {
  found: Found = { metrics: [], choices: [] };
  /** Whether its own page or scrape has ever answered. */
  isPresent = false;
  /** Why nothing of it may have been found. */
  absence?: SignalProblem;
  /** Set while some of its ready replicas are heard and others are not. */
  silentReplicas?: SignalProblem;
  queueLag?: { value: number | null; at: number };
  readonly views: Partial<Record<Side, View>> = {};
  private readonly byKey = new Map<string, CounterLog>();

  constructor(
    readonly peer: Required<Peer>,
    private readonly callee?: Callee,
    /** Set on the broker of a drilled consumer. */
    readonly queues?: string[],
  ) {}

  get id(): string {
    return this.peer.service.id;
  }

  get logs(): CounterLog[] {
    return [...this.byKey.values()];
  }

  /** Whether it calls the far end of the path, and may count those calls once it has made one. */
  get mayCountCalls(): boolean {
    const logs = this.views.server?.logs;
    if (!this.callee || !logs) return !!this.callee && this.isPresent;
    return DIALECTS.some(
      ({ side, writer }) =>
        side === 'client' &&
        logs.some(log => log.metric.dialect?.writer === writer),
    );
  }

  /** Whether its counters, if it has any, have stood still so far. */
  get isQuiet(): boolean {
    return !this.views.server?.logs.some(log => log.hasTraffic);
  }

  /** Counts that are pushed, or are a proxy's, do not come by the replicas' scrapes. */
  get uncountedReplicas(): SignalProblem | undefined {
    const metric = this.views.server?.logs[0].metric;
    return metric?.mayBeFlushed || metric?.dialect?.namedBy
      ? undefined
      : this.silentReplicas;
  }

  logsOf(side: Side): CounterLog[] {
    return this.logs.filter(log => log.metric.side === side);
  }

  /** Takes what a search has found, and gives the logs that are new. One that has counted traffic is never dropped. */
  offer(found: Found, now: number): CounterLog[] {
    this.found = found;
    const isCorrected = found.metrics.some(({ view }) => view === 'corrected');
    const offered = new Map(
      found.metrics
        .filter(({ side, view }) =>
          side === 'client'
            ? this.callee
            : !isCorrected || view === 'corrected',
        )
        .map(metric => [keyOf(metric), metric]),
    );
    const isChosen = (log: CounterLog): boolean =>
      log.hasSeries && !!this.views[log.metric.side]?.logs.includes(log);
    for (const [key, log] of this.byKey) {
      const metric = offered.get(key);
      if (metric?.hasSeries)
        log.metric = { ...metric, successValue: log.metric.successValue };
      const isOverruled = isCorrected && log.metric.side === 'server';
      if (!metric && (isOverruled || !(log.hasTraffic || isChosen(log))))
        this.byKey.delete(key);
    }
    return [...offered]
      .filter(([key]) => !this.byKey.has(key))
      .map(([key, metric]) => {
        const log = new CounterLog(metric, this.accepts, now);
        this.byKey.set(key, log);
        return log;
      });
  }

  choose(load?: OwnLoad): void {
    const server = chooseView(this.logsOf('server'), load);
    if (server?.comparison?.holdsLoad)
      for (const log of server.logs) log.learnSuccess();
    this.views.server = server;
    this.views.client = chooseView(
      this.logsOf('client').filter(log => log.hasSeries),
    );
  }

  /** After the baseline the choice stands, but a first request may still bring a counter, or another protocol's. */
  widen(): void {
    const logs = this.views.server?.logs ?? [];
    const rest = this.logsOf('server').filter(
      log =>
        !logs.includes(log) &&
        log.hasTraffic &&
        (this.isQuiet ||
          logs.every(
            ({ metric }) =>
              metric.view === log.metric.view &&
              metric.protocol !== log.metric.protocol,
          )),
    );
    const more = chooseView(rest)?.logs;
    if (more)
      this.views.server = { ...this.views.server, logs: [...logs, ...more] };
  }

  private readonly accepts = (
    labels: Labels,
    { side, peerLabels }: RequestMetric,
  ): boolean => {
    if (side === 'server') return true;
    const { names, isOnlyCallee } = this.callee!;
    return peerLabels.length === 0
      ? isOnlyCallee
      : peerLabels.some(label =>
          names.includes(withoutPort(labels[label] ?? '')),
        );
  };
}
