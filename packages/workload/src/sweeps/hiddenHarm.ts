import { describeEdge, RouteStudy, Trial } from '@faultline/core';
import { CLOSING_CONTROLS } from './Round';

/** How the control group suffered in a round although its answers were good, as a clause. */
export function hiddenHarm(
  controls: { study: RouteStudy; trial: Trial }[],
): string | undefined {
  for (const [study, own] of Map.groupBy(controls, each => each.study)) {
    const { name } = study.request;
    if (own.some(({ trial }) => study.controls.wasShortChanged(trial)))
      return `${name} lost content with no fault`;
    // A fallback can hide that a service has died.
    const failures = own.map(({ trial }) => study.controls.failureIn(trial));
    if (failures.slice(-CLOSING_CONTROLS).every(Boolean))
      return `the call ${describeEdge(
        failures.at(-1)!,
      )} of ${name} failed with no fault`;
  }
  return undefined;
}
