import { Route, SweepEdge, SweepFault } from '@faultline/plugin-chaos-common';
import { Drill } from '../drills/state/Drill';
import { isRouteOf } from '../experiments/fitSweep';
import { SweepScope } from '../files/FileCompleter';

type Swept = Pick<Drill, 'spec' | 'sweep' | 'workloads'>;

const isAmong = (edges: SweepEdge[], { from, to }: SweepEdge): boolean =>
  edges.some(edge => edge.from === from && edge.to === to);

/** A caller that cannot have a proxy is left out, and the sweep may still pass. */
function wasSkipped(id: string, { spec, sweep, workloads }: Swept): boolean {
  const made = spec.sweep!.routes.flatMap(route => route.crosses);
  return (
    !workloads?.every(({ service }) => service !== id) &&
    spec.sweep!.edges.some(
      edge => edge.from === id && !edge.obstacle && isAmong(made, edge),
    ) &&
    sweep!.routes
      .flatMap(route => route.cells)
      .every(({ from, state }) => from !== id || state === 'not-tested')
  );
}

/**
 * What a sweep left out of a scope, as a clause. The ids in traced paths keep changing, so such a
 * route is also covered by others that made the same calls.
 */
export function whyNarrower(
  swept: Swept,
  { callers, requests }: SweepScope,
  traced: Route[],
): string | undefined {
  const { experiment, sweep } = swept.spec;
  const named = (experiment.fault as SweepFault).callers;
  const caller = callers.find(
    id => !named.includes(id) || wasSkipped(id, swept),
  );
  if (caller) return `it tested no call of ${caller}`;
  const made = sweep!.routes.flatMap(route => route.crosses);
  const unsent = requests.find(
    request =>
      !experiment.workload.requests.some(isRouteOf(request)) &&
      !traced
        .find(isRouteOf(request))
        ?.crosses.every(
          call => !callers.includes(call.from) || isAmong(made, call),
        ),
  );
  return unsent && `it left out ${unsent.method} ${unsent.path.split('?')[0]}`;
}
