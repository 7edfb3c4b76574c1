import {
  Briefing,
  CausalChain,
  Experiment,
  experimentSchema,
  faultSchema,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { violationsOf } from '../constraints/violationsOf';
import { Choices, experimentOf } from '../coverage/Choices';
import { faultProblem } from '../coverage/sampleFault';
import { chainProblems } from './chainProblems';
import { DeterministicRequest, wishesIn } from './deterministicDrafts';
import { Draft, draftShape } from './Draft';
import { Wishes } from './question/readQuestion';
import { ruledOutIn } from './ruledOutIn';

const MAX_CHARACTERS = 50_000;
const MAX_PROBLEMS = 8;
const MAX_PROBLEM_CHARACTERS = 500;

export type DraftJudgement =
  | { reached: 'generated' | 'well-formed'; problems: string[] }
  | { reached: 'compliant'; chain: CausalChain; experiment: Experiment };

function issuesOf(error: z.ZodError, ...prefix: string[]): string[] {
  return error.issues.map(
    ({ path, message }) =>
      `${[...prefix, ...path].join('.') || 'The draft'}: ${message}.`,
  );
}

/** Problems quote the draft, so they are bounded too. */
function rejected(
  reached: 'generated' | 'well-formed',
  problems: string[],
): DraftJudgement {
  return {
    reached,
    problems: problems
      .slice(0, MAX_PROBLEMS)
      .map(problem =>
        problem.replace(/\p{C}/gu, ' ').slice(0, MAX_PROBLEM_CHARACTERS),
      ),
  };
}

function notAmong(
  path: string,
  value: string | null,
  allowed: (string | null)[],
): string[] {
  return allowed.includes(value)
    ? []
    : [
        `${path}: ${JSON.stringify(value)} is not one of: ${allowed
          .map(String)
          .join(', ')}.`,
      ];
}

function choiceProblems(
  { experiment }: Draft,
  choices: Choices,
  { faults, cell }: Briefing,
): string[] {
  const { service, dependency, fault, workload } = experiment;
  const wrongFault = notAmong(
    'fault.type',
    fault.type,
    cell ? [cell.fault] : Object.keys(faults),
  );
  return [
    ...notAmong('service', service, [choices.service]),
    ...(wrongFault.length > 0
      ? wrongFault
      : notAmong('dependency', dependency, faults[fault.type])),
    ...notAmong(
      'workload.profile',
      workload.profile,
      cell ? [cell.profile] : choices.constraints.workloads.profiles,
    ),
  ];
}

/** The whole experiment, through the validator that a typed one goes through; or else its problems. */
function complete(
  { experiment: drafted }: Draft,
  choices: Choices,
  seed: number,
  wishes: Wishes,
): Experiment | string[] {
  const fault = faultSchema.safeParse(drafted.fault);
  if (!fault.success) return issuesOf(fault.error, 'fault');
  const option = choices.options.find(
    ({ faultType, target }) =>
      faultType === fault.data.type &&
      (target.dependency ?? null) === drafted.dependency,
  )!;
  const profile = choices.constraints.workloads.profiles.find(
    name => name === drafted.workload.profile,
  )!;
  const ruledOut = ruledOutIn(wishes, { ...option, profile });
  if (ruledOut.length > 0)
    return [`The question rules out ${ruledOut.join(' and ')}.`];
  const built = experimentOf(choices, option, {
    fault: fault.data,
    profile,
    seed,
  });
  // A rate that the question names is in the choices already.
  const rps =
    option.requests.length > 0 && wishes.rps === undefined
      ? Math.max(built.workload.rps, drafted.workload.rps)
      : built.workload.rps;
  const experiment = experimentSchema.safeParse({
    ...built,
    workload: { ...built.workload, rps },
  });
  if (!experiment.success) return issuesOf(experiment.error);
  const problems = [
    ...violationsOf(
      experiment.data,
      choices.constraints,
      choices.setting.deployment,
    ).map(({ message }) => message),
    faultProblem(fault.data) ?? [],
  ].flat();
  return problems.length > 0 ? problems : experiment.data;
}

/** Judges whatever a proposer wrote. Only a draft within the constraints and the question's exclusions gives an experiment. */
export function judgeDraft(
  text: string,
  request: Omit<DeterministicRequest, 'planned'>,
): DraftJudgement {
  const { choices, briefing, seed } = request;
  if (text.length > MAX_CHARACTERS)
    return rejected('generated', [
      `The reply is longer than ${MAX_CHARACTERS} characters.`,
    ]);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return rejected('generated', ['The reply is not JSON.']);
  }
  const { data: draft, error } = draftShape.safeParse(json);
  if (error) return rejected('generated', issuesOf(error));

  const wrongChoices = choiceProblems(draft, choices, briefing);
  const experiment =
    wrongChoices.length > 0
      ? wrongChoices
      : complete(draft, choices, seed, wishesIn(request));
  const wrongChain = chainProblems(draft, briefing.edges);
  if (Array.isArray(experiment))
    return rejected('well-formed', [...experiment, ...wrongChain]);
  return wrongChain.length > 0
    ? rejected('well-formed', wrongChain)
    : { reached: 'compliant', chain: draft.chain, experiment };
}
