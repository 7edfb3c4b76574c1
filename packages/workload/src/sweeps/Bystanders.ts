import { UnmarkedTraffic } from '@faultline/plugin-chaos-common';

const LEAST_FAILURES = 5;
const MARGIN = 0.05;

type Counts = Map<string, UnmarkedTraffic>;

/** Watches the unmarked calls that cross the proxies, which are other people's. */
export class Bystanders {
  private readonly usual: Counts;

  /** `latest` begins as what was counted before any fault. */
  constructor(public latest: Counts) {
    this.usual = latest;
  }

  /** How they have suffered since the last look, as a clause. */
  harmIn(counts: Counts): string | undefined {
    const before = this.latest;
    this.latest = counts;
    for (const [edge, now] of counts) {
      const calls = now.calls - (before.get(edge)?.calls ?? 0);
      const failures = now.failures - (before.get(edge)?.failures ?? 0);
      const usual = this.usual.get(edge);
      const share = usual?.calls ? usual.failures / usual.calls : 0;
      const [from, to]: string[] = JSON.parse(edge);
      if (failures >= LEAST_FAILURES && failures > (2 * share + MARGIN) * calls)
        return `${failures} of ${calls} unmarked calls from ${from} to ${to} failed`;
    }
    return undefined;
  }
}
