import { Combination } from './combinationsFor';
import {
  CombinedOffers,
  Experiment,
  Fault,
  spareSecondsOf,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { violationsOf } from '../constraints/violationsOf';
import { Choices } from '../coverage/Choices';
import { buildExperiment, usualFault } from '../experiments/buildExperiment';
import { titleOf } from '../faults/titleOf';
import { joinExperiments, Piece } from './joinExperiments';

/** Each way in which a step can be run, the most fitting first. */
function experimentsFor(
  { call, faults }: Combination['steps'][0],
  requests: WorkloadRequest[] | undefined,
  { options, constraints, setting }: Choices,
): Experiment[] {
  return faults.flatMap(wanted =>
    options
      .filter(
        ({ faultType, target }) =>
          faultType === wanted.type && target.dependency === call.to,
      )
      .map(option => {
        const usual = usualFault(wanted.type, constraints, setting.minSeconds);
        const fault = { ...usual, ...wanted } as Fault;
        return buildExperiment(
          {
            ...option,
            fault,
            ...(requests?.length && { requests, isGuess: false }),
          },
          setting,
          constraints,
        );
      })
      .filter(
        experiment =>
          violationsOf(experiment, constraints, setting.deployment).length ===
          0,
      ),
  );
}

/** Each fault joins the earlier ones a while later, which shows the one that tips the system over. */
function staggered(pieces: Piece[]): Piece[] {
  const seconds = Math.max(
    ...pieces.map(({ experiment }) => experiment.fault.durationSeconds),
  );
  return pieces.map(({ experiment, choices }, index) => {
    const durationSeconds = (pieces.length - index) * seconds;
    const { fault, blastRadius } = experiment;
    return {
      choices,
      startAfterSeconds: index * seconds,
      experiment: {
        ...experiment,
        fault: { ...fault, durationSeconds },
        blastRadius: {
          ...blastRadius,
          maxDurationSeconds: durationSeconds + spareSecondsOf(experiment),
        },
      },
    };
  });
}

/** Undefined where a step cannot be run, or the steps do not fit the constraints even all at once. */
export function combinedOfferOf(
  { reason, steps, requests }: Combination,
  choicesOf: (service: string) => Choices | undefined,
): CombinedOffers['offers'][0] | undefined {
  const pieces = steps.flatMap(step => {
    const choices = choicesOf(step.call.from);
    const [experiment] = choices ? experimentsFor(step, requests, choices) : [];
    return choices && experiment
      ? { experiment, choices, startAfterSeconds: 0 }
      : [];
  });
  if (pieces.length < steps.length) return undefined;
  const experiment = [staggered(pieces), pieces]
    .map(joinExperiments)
    .find(joined => typeof joined !== 'string');
  return experiment && { title: titleOf(experiment), reason, experiment };
}
