import { Series } from './parseExposition';

interface Scrape {
  at: number;
  series: Map<string, Series>;
}

/** The growth of one replica's counters over the last window. Times are `performance.now()`. */
export class ReplicaHistory {
  private latest?: Scrape;
  private steps: { from: number; to: number; growth: Series[] }[] = [];

  constructor(
    private readonly windowMs: number,
    private readonly isCounter: (name: string) => boolean,
  ) {}

  add(scrape: Scrape): void {
    const before = this.latest;
    this.latest = scrape;
    if (!before) return;
    const counters = [...scrape.series].filter(([, { name }]) =>
      this.isCounter(name),
    );
    const earlier = (key: string) => before.series.get(key)?.value ?? 0;
    // A restart resets every counter, even those that have already passed their old value.
    const wasReset = counters.some(([key, { value }]) => value < earlier(key));
    this.steps = this.stepsAt(scrape.at).concat({
      from: before.at,
      to: scrape.at,
      growth: counters.map(([key, series]) => ({
        ...series,
        value: series.value - (wasReset ? 0 : earlier(key)),
      })),
    });
  }

  /** Undefined unless two scrapes, the later one within the window, show what happened. */
  windowAt(
    now: number,
  ):
    | { from: number; to: number; growth: Series[]; current: Series[] }
    | undefined {
    const steps = this.stepsAt(now);
    if (steps.length === 0) return undefined;
    return {
      from: steps[0].from,
      to: this.latest!.at,
      growth: steps.flatMap(step => step.growth),
      current: [...this.latest!.series.values()],
    };
  }

  private stepsAt(now: number) {
    return this.steps.filter(step => step.to > now - this.windowMs);
  }
}
