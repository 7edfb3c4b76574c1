import {
  Experiment,
  inOrder,
  jointLoad,
  partsOf,
  spanOf,
  spareSecondsOf,
  stepsOf,
  withSteps,
} from '@faultline/plugin-chaos-common';
import { stepViolations } from '../constraints/violationsOf';
import { Choices } from '../coverage/Choices';
import { stepsProblem } from '../experiments/stepsProblem';

/** An experiment of one fault as a step, with what its target allows. */
export interface Piece {
  experiment: Experiment;
  startAfterSeconds: number;
  choices: Pick<Choices, 'constraints' | 'setting'>;
}

/** One experiment of these steps, with the first's hypothesis and a load for all. Gives the reason if there can be none. */
export function joinExperiments(pieces: Piece[]): Experiment | string {
  const sorted = pieces.toSorted(
    (a, b) => a.startAfterSeconds - b.startAfterSeconds,
  );
  const parts = inOrder(
    sorted.map(({ experiment, startAfterSeconds }) => {
      const [{ step, load }] = partsOf(experiment);
      return { step: { ...step, startAfterSeconds }, load };
    }),
  );
  const lowest = (limitIn: (piece: Piece) => number): number =>
    Math.min(...sorted.map(limitIn));
  const steps = parts.map(({ step }) => step);
  const longest = lowest(
    ({ choices }) => choices.constraints.blastRadius.maxDurationSeconds,
  );
  const [{ experiment: first }] = sorted;
  const spare = Math.min(spareSecondsOf(first), longest - spanOf(steps));
  if (spare <= 0)
    return `Together they take ${spanOf(
      steps,
    )} s, and the constraints allow less than ${longest} s.`;
  const { blastRadius, ...joined } = withSteps(first, steps, spare);
  const experiment = {
    ...joined,
    workload: jointLoad(
      parts.map(({ load }) => load),
      lowest(({ choices }) => choices.constraints.workloads.maxRps),
    ),
    blastRadius: {
      ...blastRadius,
      maxErrorRate: lowest(piece => piece.experiment.blastRadius.maxErrorRate),
    },
  };
  const [violation] = stepsOf(experiment).flatMap((step, index) => {
    const { constraints, setting } = sorted[index].choices;
    return stepViolations(experiment, step, constraints, setting.deployment);
  });
  return stepsProblem(steps) ?? violation?.message ?? experiment;
}
