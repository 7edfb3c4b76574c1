import {
  Edge,
  Fault,
  FaultType,
  Topology,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { firstOfEach } from '../math/firstOfEach';
import { isOfKind } from '../faults/scenarios';
import { listed } from '../text/wording';

const MOST_FROM_SWEEPS = 4;
const MOST_OF_EACH_KIND = 2;

type Call = Pick<Edge, 'from' | 'to'>;

/** Calls whose failure together broke a route in a sweep, though that of no fewer did. */
export interface BreakingSet {
  route: string;
  calls: Call[];
  /** Those that the sweep sent for the route. */
  requests: WorkloadRequest[];
}

/** Faults that are worth trying together, before it is known whether they can be run. */
export interface Combination {
  reason: string;
  /** Each call with its faults, the most fitting first. */
  steps: { call: Call; faults: (Partial<Fault> & { type: FaultType })[] }[];
  requests?: WorkloadRequest[];
}

const LOST = [{ type: 'partition' }, { type: 'connection-timeout' }] as const;
const SLOW = [{ type: 'latency' }] as const;
/** A sweep's sets are of calls that fail at once. */
const FAILING = [{ type: 'http-error', percent: 100 }, ...LOST] as const;

function fromSweep({ route, calls, requests }: BreakingSet): Combination {
  return {
    reason: `A sweep broke ${route} by failing ${listed(
      calls.map(({ from, to }) => `${from} to ${to}`),
    )} together, and not with fewer. This shows it under load.`,
    steps: calls.map(call => ({ call, faults: [...FAILING] })),
    requests,
  };
}

/** When a dependency is lost, the work moves to the service's other dependencies. */
function strainedFallbacks(
  calls: Edge[],
  { services }: Topology,
): Combination[] {
  const kindOf = (id: string) => services.find(each => each.id === id);
  const isCache = ({ to }: Edge): boolean =>
    /cache|redis|memcache/i.test(`${kindOf(to)?.type} ${to}`);
  const isStore = ({ to }: Edge): boolean =>
    !!kindOf(to) && isOfKind(kindOf(to)!, 'store');
  const likelySurvived = (call: Edge): number =>
    2 * Number(isCache(call)) + Number(call.strength === 'soft');
  return calls
    .filter(call => call.strength !== 'hard')
    .toSorted((a, b) => likelySurvived(b) - likelySurvived(a))
    .flatMap(lost => {
      const others = calls.filter(call => call !== lost);
      const slowed =
        (isCache(lost) ? others.find(isStore) : undefined) ?? others[0];
      if (!slowed) return [];
      const known =
        lost.strength === 'soft' ? 'has survived' : 'may well survive';
      return {
        reason: `${lost.from} ${known} the loss of ${lost.to}. This shows whether it still does while ${slowed.to}, on which it then relies, is slow.`,
        steps: [
          { call: lost, faults: [...LOST] },
          { call: slowed, faults: [...SLOW] },
        ],
      };
    });
}

/** A fault spreads along the chain of callers, so the second is on that chain's next link. */
function alongTheChain(calls: Edge[], callers: Edge[]): Combination[] {
  return callers.flatMap(caller =>
    calls.slice(0, 1).map(call => ({
      reason: `A slow ${call.to} slows ${call.from}, and so ${caller.from}. This shows whether the timeouts of ${caller.from} hold when delays add up along that chain.`,
      steps: [call, caller].map(each => ({ call: each, faults: [...SLOW] })),
    })),
  );
}

/** What sweeps found around a service, and then what follows from how a fault spreads. */
export function combinationsFor(
  topology: Topology,
  service: string,
  breakingSets: BreakingSet[],
): Combination[] {
  const busiestFirst = topology.edges
    .filter(({ from, to, async }) => !async && from !== to)
    .toSorted((a, b) => b.calls - a.calls);
  const calls = busiestFirst.filter(({ from }) => from === service);
  const callers = busiestFirst.filter(({ to }) => to === service);
  const sets = breakingSets.filter(
    set =>
      set.calls.length > 1 &&
      set.calls.some(({ from, to }) => [from, to].includes(service)),
  );
  return [
    ...firstOfEach(sets, set => JSON.stringify(set.calls))
      .slice(0, MOST_FROM_SWEEPS)
      .map(fromSweep),
    ...strainedFallbacks(calls, topology).slice(0, MOST_OF_EACH_KIND),
    ...alongTheChain(calls, callers).slice(0, MOST_OF_EACH_KIND),
  ];
}
