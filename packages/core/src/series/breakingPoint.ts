import {
  Experiment,
  faultSchema,
  GradedFaultType,
  SeriesPlan,
} from '@faultline/plugin-chaos-common';
import { Constraints } from '../constraints/constraintsSchema';
import { limitsOf } from '../constraints/limitsOf';
import { heldEverywhere, provesSomething } from '../drills/evidenceOf';
import { descriptorOf, FAULTS } from '../faults/FAULTS';
import { intensityOf } from '../faults/intensity';
import { SeriesRule } from './SeriesRule';

type Plan = Extract<SeriesPlan, { kind: 'breaking-point' }>;

const MAX_STEPS = 7;

/** The experiment at doubling strengths, within the range that the constraints allow for its graded fault. */
export function planBreakingPoint(
  experiment: Experiment,
  constraints: Constraints,
): Plan {
  const type = experiment.fault.type as GradedFaultType;
  const { parameter, weakest } = FAULTS[type].dial!;
  const { min, max } = limitsOf(type, constraints)![parameter];
  const strengths = Array.from({ length: MAX_STEPS }, (_, step) =>
    Math.min(Math.max(weakest, min) * 2 ** step, max),
  );
  return {
    kind: 'breaking-point',
    experiments: [...new Set(strengths)].map(strength => ({
      ...experiment,
      fault: faultSchema.parse({ ...experiment.fault, [parameter]: strength }),
    })),
  };
}

/** The next strength is tried only after a pass, which includes a confirmed cleanup and a recovery. */
export const findBreakingPoint: SeriesRule<Plan> = ({ experiments }, steps) => {
  const [{ target, fault }] = experiments;
  const strength = (step: number): string =>
    descriptorOf(fault).dial!.describe(intensityOf(experiments[step].fault)!);
  const where = target.dependency
    ? ` on its calls to ${target.dependency}`
    : '';
  const passes = steps.filter(heldEverywhere).length;
  const survives =
    passes > 0
      ? `${target.service} survives ${strength(passes - 1)}${where}`
      : undefined;
  const last = steps.at(passes);

  if (!last) {
    const next = experiments.at(passes);
    if (!survives) return { next, conclusion: 'Nothing has been shown.' };
    return {
      next,
      conclusion: next
        ? `${survives}.`
        : `${survives}, the strongest step that is tried within the constraints.`,
    };
  }
  // A pass ends the search only if a dependent failed in it.
  if (provesSomething(last))
    return {
      conclusion: survives
        ? `${survives}, not ${strength(passes)}.`
        : `${target.service} does not survive ${strength(
            0,
          )}${where}, the weakest step.`,
    };
  return {
    conclusion: `${
      survives ? `${survives}. ` : ''
    }The breaking point is unknown, because the step with ${strength(
      passes,
    )} proved nothing. ${last.summary}`,
  };
};
