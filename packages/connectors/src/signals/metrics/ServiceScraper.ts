import { Deployment } from '@faultline/plugin-chaos-common';
import { Environment, Peer } from '@faultline/plugin-chaos-node';
import { COUNTER_NAMES, MetricsEndpoint } from './MetricsEndpoint';
import { Series } from './parseExposition';
import { ReplicaHistory } from './ReplicaHistory';

/** How often to look for new replicas while all known ones answer. */
const REFRESH_MS = 5000;

export interface ServiceWindow {
  /** Each counter's growth per second. */
  rates: Series[];
  gauges: Series[];
  ageSeconds: number;
}

/** Scrapes the replicas of one service, and follows them as they are replaced. */
export class ServiceScraper {
  /** Why the last scrape of some replica failed. */
  problem?: string;
  private deployment: Deployment;
  private refreshedAt = performance.now();
  private refreshing = false;
  private readonly histories = new Map<string, ReplicaHistory>();
  private readonly scraping = new Set<string>();

  constructor(
    private readonly peer: Required<Peer>,
    private readonly options: {
      environment: Environment;
      endpoint: MetricsEndpoint;
      windowMs: number;
    },
  ) {
    this.deployment = peer.deployment;
  }

  /** Never rejects. A replica that still owes a reply is not asked again. */
  async scrape(): Promise<void> {
    const { replicas, desiredReplicas } = this.deployment;
    const ready = replicas.filter(replica => replica.ready);
    const isUnsettled =
      this.problem || this.scraping.size > 0 || ready.length < desiredReplicas;
    const isDue = performance.now() - this.refreshedAt > REFRESH_MS;
    this.problem = undefined;
    await Promise.all([
      (isUnsettled || isDue) && this.refresh(),
      ...replicas.map(({ name }) => this.scrapeReplica(name)),
    ]);
  }

  /** Undefined where no replica has been measured within the window. */
  window(): ServiceWindow | undefined {
    const now = performance.now();
    const windows = [...this.histories.values()].flatMap(
      history => history.windowAt(now) ?? [],
    );
    if (windows.length === 0) return undefined;
    const from = Math.min(...windows.map(window => window.from));
    const to = Math.max(...windows.map(window => window.to));
    // A replica that came or went served only a part of the service's window.
    const sharedMs = Math.min(to - from, this.options.windowMs);
    return {
      rates: windows.flatMap(window => {
        const seconds = Math.max(window.to - window.from, sharedMs) / 1000;
        return window.growth.map(each => ({
          ...each,
          value: each.value / seconds,
        }));
      }),
      gauges: windows
        .flatMap(window => window.current)
        .filter(({ name }) => !COUNTER_NAMES.has(name)),
      ageSeconds: (now - to) / 1000,
    };
  }

  private async refresh(): Promise<void> {
    if (this.refreshing) return;
    this.refreshing = true;
    const { environment, endpoint } = this.options;
    try {
      const timeout = AbortSignal.timeout(endpoint.timeoutMs);
      const found = await environment.find(this.peer.service, timeout);
      this.deployment = found ?? { ...this.deployment, replicas: [] };
      this.refreshedAt = performance.now();
      const names = this.deployment.replicas.map(replica => replica.name);
      for (const [name, history] of this.histories) {
        if (!names.includes(name) && !history.windowAt(this.refreshedAt))
          this.histories.delete(name);
      }
    } catch (error) {
      this.problem ??= (error as Error).message;
    } finally {
      this.refreshing = false;
    }
  }

  private async scrapeReplica(name: string): Promise<void> {
    if (this.scraping.has(name)) return;
    this.scraping.add(name);
    const { endpoint, windowMs } = this.options;
    try {
      const series = await endpoint.scrape(this.deployment, name);
      const history =
        this.histories.get(name) ??
        new ReplicaHistory(windowMs, metric => COUNTER_NAMES.has(metric));
      history.add({ at: performance.now(), series });
      this.histories.set(name, history);
    } catch (error) {
      this.problem = (error as Error).message;
    } finally {
      this.scraping.delete(name);
    }
  }
}
