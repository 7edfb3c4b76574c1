import { listed } from '../../text/wording';
import { FailureRecord } from '../events/Events';
import { Observations } from '../Observations';
import { countBelow, sum } from '../../math/numbers';
import { RootCauseEvidence, Family, weightOf } from './RootCauseEvidence';

/** What a service shows when its calls fail. */
const OF_FAILED_CALLS: Family[] = ['errors', 'error-logs', 'habit'];

/** The failures beyond those that were usual before the change. */
interface NewFailures {
  kind: FailureRecord['kind'];
  service: string;
  peer?: string;
  count: number;
}

function newFailuresIn(
  { kind, failures, start, end }: FailureRecord,
  changeAt: number,
): NewFailures[] {
  const ratio = (end - changeAt) / (changeAt - start);
  return failures.flatMap(({ service, peer, times }) => {
    const before = countBelow(times, changeAt);
    const usual = before && before * ratio;
    const count = times.length - before - usual;
    // Two standard deviations of the difference between two Poisson counts.
    const chance = usual && 2 * Math.sqrt(usual * (1 + ratio));
    return count > chance && changeAt < end
      ? [{ kind, service, peer, count }]
      : [];
  });
}

function countOf(failures: NewFailures[] = []): number {
  return sum(failures.map(({ count }) => count));
}

/** Follows failed calls from caller to callee. */
class Blame {
  private readonly by: Map<string, NewFailures[]>;
  readonly on: Map<string | undefined, NewFailures[]>;

  constructor(
    private readonly observations: Observations,
    changeAt: number,
    readonly errorsOf: (service: string) => number,
  ) {
    const all = observations.failures.flatMap(record =>
      newFailuresIn(record, changeAt),
    );
    this.by = Map.groupBy(all, ({ service }) => service);
    this.on = Map.groupBy(
      all.filter(({ peer }) => peer),
      ({ peer }) => peer,
    );
  }

  /** The share of a service's errors that is put down to a dependency. */
  share(service: string, peer: string): number {
    const failedCalls = this.named(service, peer);
    if (failedCalls === 0 || this.errorsOf(peer) > 0) return failedCalls;
    // The callee shows nothing, so either end may be at fault. It is the caller, if its calls to
    // other healthy services fail as well, or if other callers are served.
    const toHealthy = this.peersOf(service).filter(
      each => this.errorsOf(each) === 0,
    );
    const alone =
      failedCalls / sum(toHealthy.map(each => this.named(service, each)));
    return failedCalls * alone * this.agreement(peer);
  }

  /** The share of a service's errors that is put down to any dependency. */
  passedOn(service: string): number {
    return sum(this.peersOf(service).map(peer => this.share(service, peer)));
  }

  /** The share of the failures of which a service is accused that are not those that it passes on. */
  kept(service: string): number {
    const own = countOf(this.by.get(service));
    const passed = this.passedOn(service) * own;
    return 1 - passed / Math.max(own, countOf(this.on.get(service)));
  }

  private peersOf(service: string): string[] {
    return [
      ...new Set(
        (this.by.get(service) ?? []).flatMap(({ peer }) => peer ?? []),
      ),
    ];
  }

  /** By the signal that tells most. One unexplained failure is assumed, so that a single call proves little. */
  private named(service: string, peer: string): number {
    const kinds = [
      ...Map.groupBy(this.by.get(service) ?? [], ({ kind }) => kind).values(),
    ];
    const shareIn = (
      own: NewFailures[],
      wanted: (each: NewFailures) => unknown,
    ): number => countOf(own.filter(wanted)) / (countOf(own) + 1);
    const [best = []] = kinds.sort(
      (a, b) => shareIn(b, each => each.peer) - shareIn(a, each => each.peer),
    );
    return shareIn(best, each => each.peer === peer);
  }

  /** The margin, by traffic, of the callers that a service fails over those that it serves. Any with unexplained errors abstain. */
  private agreement(peer: string): number {
    const { edges, metrics } = this.observations;
    const trafficOf = (caller: string): number => {
      const load = metrics.find(
        ({ service, role }) => service === caller && role === 'load',
      );
      return load ? sum(load.values) / load.values.length : 0;
    };
    const accusing = new Set(this.on.get(peer)!.map(({ service }) => service));
    const content = edges
      .filter(({ from, to }) => to === peer && !accusing.has(from))
      .map(({ from }) => from)
      .filter(
        caller =>
          this.errorsOf(caller) === 0 || this.peersOf(caller).length > 0,
      );
    const [yes, no] = [[...accusing], content].map(some =>
      sum(some.map(trafficOf)),
    );
    return yes > 0 ? Math.max(0, yes - no) / (yes + no) : 1;
  }
}

/**
 * A request that is refused, cut off or never answered leaves no mark on the service that it was meant
 * for. Only its caller knows, so the caller's errors go to whom its logs and traces say that it called.
 */
export function passOnFailures(
  cluesOf: Map<string, RootCauseEvidence[]>,
  observations: Observations,
  changeAt: number,
): Map<string, RootCauseEvidence[]> {
  const isError = ({ family }: RootCauseEvidence): boolean =>
    OF_FAILED_CALLS.includes(family);
  const blame = new Blame(observations, changeAt, service =>
    weightOf((cluesOf.get(service) ?? []).filter(isError)),
  );
  const result = new Map<string, RootCauseEvidence[]>();
  for (const [service, clues] of cluesOf) {
    const passed = blame.passedOn(service);
    const remark = passed > 0.5 ? ' Its calls to others were failing.' : '';
    result.set(
      service,
      clues.map(clue =>
        isError(clue)
          ? {
              ...clue,
              strength: clue.strength * (1 - passed),
              message: clue.message + remark,
            }
          : clue,
      ),
    );
  }
  for (const [peer, failures] of blame.on) {
    const service = peer!;
    const callers = [...new Set(failures.map(each => each.service))];
    const strength =
      blame.kept(service) *
      Math.hypot(
        ...callers.map(
          caller => blame.share(caller, service) * blame.errorsOf(caller),
        ),
      );
    const [{ kind }] = failures.toSorted((a, b) => b.count - a.count);
    const count = Math.ceil(
      countOf(failures.filter(each => each.kind === kind)),
    );
    const message = `Calls to it from ${listed(
      callers,
    )} failed: ${count} more than usual, in the ${kind}.`;
    if (strength > 0)
      result.set(service, [
        ...(result.get(service) ?? []),
        { service, kind, family: 'failed-calls', strength, message },
      ]);
  }
  return result;
}
