import { Experiment, SeriesStep } from '@faultline/plugin-chaos-common';

export interface Move {
  /** Absent once there is nothing more to run. */
  next?: Experiment;
  /** What the steps have shown so far, as sentences. */
  conclusion: string;
}

/** Chooses a series' next drill from its finished steps. It is pure, so that any backend can carry the series on. */
export type SeriesRule<Plan> = (plan: Plan, steps: SeriesStep[]) => Move;
