import {
  Cell,
  Experiment,
  Fault,
  FaultType,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { Constraints } from '../constraints/constraintsSchema';
import { violationsOf } from '../constraints/violationsOf';
import {
  buildExperiment,
  ExperimentSetting,
} from '../experiments/buildExperiment';
import { FaultOption } from '../experiments/candidatesFor';
import { cellKey, cellOf } from './cells';
import { sampleFault } from './sampleFault';
import { seededRandom } from '../math/seededRandom';

/** A fault on a target that can be run, with the requests that reach it. */
export interface Option extends FaultOption {
  requests: WorkloadRequest[];
  /** Set where nothing tells which of them cross the target. */
  isGuess?: boolean;
  /** Earlier drills of this fault on this target. */
  drills: number;
}

/** What an experiment on one service, in one environment, can be made of. */
export interface Choices {
  service: string;
  constraints: Constraints;
  setting: ExperimentSetting;
  /** The most telling first. */
  options: Option[];
}

/** The faults that can be run, the most telling first. */
export function faultsAmong({
  options,
}: Pick<Choices, 'options'>): FaultType[] {
  return [...new Set(options.map(option => option.faultType))];
}

export function experimentOf(
  { setting, constraints }: Choices,
  { target, requests, isGuess }: Option,
  parts: { fault: Fault; profile: Cell['profile']; seed: number },
): Experiment {
  return buildExperiment(
    { target, requests, isGuess, ...parts },
    setting,
    constraints,
  );
}

/** A seeded experiment for a cell, on the least drilled of its targets. Undefined if none is allowed. */
export function fillCell(
  choices: Choices,
  cell: Cell & { repeat: number },
  seed: number,
): { experiment: Experiment; option: Option } | undefined {
  const { constraints, setting } = choices;
  const { repeat, profile } = cell;
  const fault = sampleFault(cell.fault, constraints, {
    repeat,
    minSeconds: setting.minSeconds,
    random: seededRandom(seed, cellKey(cell)),
  });
  if (!fault) return undefined;
  const loadSeed = Math.floor(
    seededRandom(seed, `${cellKey(cell)} ${repeat}`)() * 2 ** 31,
  );
  return choices.options
    .filter(option => option.faultType === cell.fault)
    .sort(
      (a, b) =>
        Number(a.requests.length === 0) - Number(b.requests.length === 0) ||
        a.drills - b.drills,
    )
    .map(option => ({
      option,
      experiment: experimentOf(choices, option, {
        fault,
        profile,
        seed: loadSeed,
      }),
    }))
    .find(
      ({ experiment }) =>
        cellOf(experiment).profile === profile &&
        violationsOf(experiment, constraints, setting.deployment).length === 0,
    );
}
