import { Offers, SeriesPlan } from '@faultline/plugin-chaos-common';
import { toBasicFault } from '../faults/scenarios';
import { SeriesRule } from './SeriesRule';

type Plan = Extract<SeriesPlan, { kind: 'dependencies' }>;

/** The faults that take a dependency away, the quickest to show first. */
const LOSSES = ['partition', 'connection-timeout'];

/** For each dependency, the offered drill that takes it away, or why there is none. */
export function planDependencies(
  dependencies: string[],
  { offers, unavailable }: Offers,
): Plan {
  const plan: Plan = { kind: 'dependencies', experiments: [], skipped: [] };
  for (const dependency of dependencies) {
    const own = offers
      .map(offer => offer.experiment)
      .filter(({ target }) => target.dependency === dependency);
    const [loss] = LOSSES.flatMap(
      type =>
        own.find(({ fault }) => fault.type === type) ??
        own.find(({ fault }) => toBasicFault(fault).type === type) ??
        [],
    );
    const refusal = unavailable.find(
      fault =>
        fault.dependency === dependency && LOSSES.includes(fault.faultType),
    );
    if (loss) plan.experiments.push(loss);
    else
      plan.skipped.push({
        dependency,
        reason:
          refusal?.reason ??
          'No drill is offered for this edge. Untested edges are offered first, so run the series again.',
      });
  }
  return plan;
}

/** Each edge in turn, whatever the earlier ones showed. */
export const testDependencies: SeriesRule<Plan> = (
  { experiments, skipped },
  steps,
) => {
  const outcomes = experiments.map(({ target }, index) => ({
    dependency: target.dependency!,
    held: steps[index]?.edges?.[0]?.held,
  }));
  const line = (
    label: string,
    held: boolean | undefined,
    more: string[] = [],
  ): string[] => {
    const names = [
      ...outcomes
        .filter(outcome => outcome.held === held)
        .map(({ dependency }) => dependency),
      ...more,
    ];
    return names.length > 0 ? [`${label}: ${names.join(', ')}.`] : [];
  };
  return {
    next: experiments[steps.length],
    conclusion: [
      ...line('It fails without', false),
      ...line('It survives without', true),
      ...line(
        'Not shown',
        undefined,
        skipped.map(({ dependency }) => dependency),
      ),
    ].join(' '),
  };
};
