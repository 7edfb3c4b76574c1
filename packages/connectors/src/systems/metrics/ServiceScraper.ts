import { listed } from '@faultline/core';
import { Clock } from '../../time/Clock';
import { Endpoint, NoSuchPage } from '../../signals/Endpoint';
import { SignalProblem } from '../../signals/freshnessCheck';
import { Replicas } from '../../signals/Replicas';
import { Page, parseExposition } from './parseExposition';

/** A service without a page counts our tries as requests, so they are rare. */
const RETRY_ABSENT_MS = 15_000;
const SILENT_AFTER_MS = 5000;

/** Scrapes the replicas of one service. */
export class ServiceScraper {
  /** Why the last scrape of some replica failed. */
  problem?: string;
  private path?: string;
  private absentAt = -Infinity;
  private readonly heardAt = new Map<string, number>();
  private readonly failed = new Set<string>();
  private readonly askedAt = new Map<string, number>();

  constructor(
    private readonly replicas: Replicas,
    private readonly endpoint: Endpoint,
    private readonly clock: Clock,
    private readonly onPage: (replica: string, page: Page) => void,
  ) {}

  get hasPage(): boolean {
    return this.path !== undefined;
  }

  /** Set where a replica takes requests that nobody counts. */
  get silentReplicas(): SignalProblem | undefined {
    const now = this.clock.now();
    const { ready, deployment } = this.replicas;
    const silent = ready.filter(
      name =>
        now - (this.heardAt.get(name) ?? 0) > SILENT_AFTER_MS &&
        (this.failed.has(name) || now - (this.askedAt.get(name) ?? now) > 1000),
    );
    return silent.length > 0 && this.hasPage
      ? {
          problem: `Only ${ready.length - silent.length} of the ${
            ready.length
          } ready replicas of ${deployment.service} serve their metrics. ${
            this.problem ?? `No answer came from ${listed(silent)}.`
          }`,
          remedy: 'Have every replica serve them at the same path and port.',
        }
      : undefined;
  }

  /** Never rejects. A replica that still owes a reply is not asked again. */
  async scrape(): Promise<void> {
    if (this.clock.now() - this.absentAt < RETRY_ABSENT_MS) return;
    const { replicas } = this;
    const isUnsettled = this.failed.size > 0 || this.askedAt.size > 0;
    await Promise.all([
      (isUnsettled || replicas.isDue) && replicas.refresh(),
      ...replicas.deployment.replicas.map(({ name }) => this.scrapeOne(name)),
    ]);
    const names = replicas.deployment.replicas.map(({ name }) => name);
    for (const name of this.failed)
      if (!names.includes(name)) this.failed.delete(name);
    if (this.failed.size === 0) this.problem = undefined;
    else if (!this.hasPage && replicas.ready.length > 0)
      this.absentAt = this.clock.now();
  }

  private async scrapeOne(replica: string): Promise<void> {
    if (this.askedAt.has(replica)) return;
    this.askedAt.set(replica, this.clock.now());
    try {
      const page = await this.fetch(replica);
      this.heardAt.set(replica, this.clock.now());
      this.failed.delete(replica);
      this.absentAt = -Infinity;
      this.onPage(replica, page);
    } catch (error) {
      this.failed.add(replica);
      this.problem = (error as Error).message;
    } finally {
      this.askedAt.delete(replica);
    }
  }

  private async fetch(replica: string): Promise<Page> {
    const { deployment } = this.replicas;
    const misses: { path: string; how: string }[] = [];
    const paths = this.path
      ? [this.path]
      : this.endpoint.pathsOf(deployment.service);
    for (const path of paths) {
      try {
        const text = await this.endpoint.get(deployment, { replica, path });
        const page = parseExposition(text);
        if (page) {
          this.path = path;
          return page;
        }
        misses.push({ path, how: 'is not a page of Prometheus metrics' });
      } catch (error) {
        if (!(error instanceof NoSuchPage)) throw error;
        misses.push({ path, how: `answered HTTP ${error.status}` });
      }
    }
    const causes = [...Map.groupBy(misses, ({ how }) => how)].map(
      ([how, alike]) =>
        `${alike.length > 1 ? 'each of ' : ''}${listed(
          alike.map(({ path }) => path.split('?')[0]),
        )} ${how}`,
    );
    throw new Error(`${replica} serves no metrics: ${causes.join('; ')}.`);
  }
}
