import { Experiment, Route, SweepFault } from '@faultline/plugin-chaos-common';
import { isRouteOf } from '../experiments/fitSweep';
import { DrillSpec } from '../preflight/DrillSpec';

/**
 * Whether a sweep took in the callers and the routes of `least`. The ids in traced paths keep
 * changing, so such a route is also covered by others that made the same calls.
 */
export function sweepsAsWidely(
  { experiment, sweep }: DrillSpec,
  least: Experiment,
  traced: Route[],
): boolean {
  if (!sweep) return false;
  const [swept, wanted] = [experiment, least].map(
    ({ fault }) => (fault as SweepFault).callers,
  );
  const made = sweep.routes.flatMap(route => route.crosses);
  const isCovered = ({ from, to }: Route['crosses'][number]): boolean =>
    !wanted.includes(from) ||
    made.some(call => call.from === from && call.to === to);
  return (
    wanted.every(id => swept.includes(id)) &&
    least.workload.requests.every(
      request =>
        experiment.workload.requests.some(isRouteOf(request)) ||
        traced.find(isRouteOf(request))?.crosses.every(isCovered),
    )
  );
}
