import {
  Briefing,
  Cell,
  Experiment,
  Fault,
  faultSchema,
  hypothesisSchema,
  PARAMETER_LABELS,
} from '@faultline/plugin-chaos-common';
import difference from 'lodash/difference';
import { limitsOf } from '../constraints/limitsOf';
import { describeRange } from '../constraints/Range';
import { Choices, fillCell, Option } from '../coverage/Choices';
import { faultProblem } from '../coverage/sampleFault';
import { chainOf } from './chainOf';
import { Draft, draftShape } from './Draft';
import { departures, onExclusions, onNumbers } from './departures';
import { readQuestion, Wishes } from './question/readQuestion';
import { ruledOutIn } from './ruledOutIn';

export interface DeterministicRequest {
  choices: Choices;
  briefing: Briefing;
  question?: string;
  /** What the rest of the question rules out, where `question` is one clause of it. */
  excludedElsewhere?: Wishes['excluded'][];
  /** The service's next planned cell. It fills in what the question leaves open. */
  planned: Cell & { repeat: number };
  seed: number;
}

export interface NotedDraft {
  draft: Draft;
  /** Where it departs from the question. */
  notes: string[];
}

/** The options that are not ruled out, from the closest to the question to the farthest. */
function closestFirst(
  { choices, planned }: DeterministicRequest,
  wishes: Wishes,
): Option[] {
  const { faults, targets, anyDependency, excluded } = wishes;
  const asked = targets.filter(id =>
    choices.options.some(option => option.target.dependency === id),
  );
  const isOnService =
    asked.length === 0 &&
    !anyDependency &&
    (targets.length > 0 || excluded.services.length === 0);
  const distance = ({
    faultType,
    target: { dependency },
    requests,
    drills,
  }: Option): number[] => [
    Number(asked.length > 0 && !asked.includes(dependency ?? '')),
    faults.includes(faultType) ? 0 : 1,
    // A fault that is asked for with no dependency is meant for the service itself.
    Number(isOnService ? faults.length > 0 && !!dependency : !dependency),
    asked.indexOf(dependency ?? ''),
    faults.indexOf(faultType),
    Number(faultType !== planned.fault),
    Number(requests.length === 0),
    drills,
  ];
  return choices.options
    .filter(option => ruledOutIn(wishes, option).length === 0)
    .map(option => ({ option, distance: distance(option) }))
    .sort(
      (a, b) =>
        a.distance
          .map((value, index) => value - b.distance[index])
          .find(Boolean) ?? 0,
    )
    .map(({ option }) => option);
}

/** The fault with the question's numbers, each brought within its bounds. */
function withWishes(
  sampled: Fault,
  { parameters }: Wishes,
  choices: Choices,
): { fault: Fault; notes: string[] } {
  const wished = Object.entries(limitsOf(sampled.type, choices.constraints)!)
    .filter(([name]) => name in parameters)
    .map(([name, limits]) => ({
      name,
      limits,
      value: Math.min(
        Math.max(Math.round(parameters[name]), limits.min),
        limits.max,
      ),
    }));
  const fault = faultSchema.parse({
    ...sampled,
    ...Object.fromEntries(wished.map(({ name, value }) => [name, value])),
  });
  // What the question leaves open gives way to what it sets.
  if (fault.type === 'latency' && !('jitterMs' in parameters))
    fault.jitterMs = Math.max(
      Math.min(fault.jitterMs, fault.latencyMs),
      limitsOf('latency', choices.constraints)!.jitterMs.min,
    );
  const problem = faultProblem(fault);
  if (problem)
    return {
      fault: sampled,
      notes: [`The question's numbers were left aside. ${problem}`],
    };
  return {
    fault,
    notes: wished
      .filter(({ name, value }) => value !== parameters[name])
      .map(
        ({ name, value, limits }) =>
          `${PARAMETER_LABELS[name]} is ${value} and not ${
            parameters[name]
          }, because ${
            value === Math.round(parameters[name])
              ? 'it is a whole number'
              : `the constraints allow ${describeRange(limits)}`
          }.`,
      ),
  };
}

export function wishesIn({
  choices,
  briefing,
  question = '',
  excludedElsewhere = [],
}: Omit<DeterministicRequest, 'planned' | 'seed'>): Wishes {
  const known = new Set([
    choices.service,
    ...briefing.edges.flatMap(edge => [edge.dependency, edge.dependent]),
  ]);
  const wishes = readQuestion(question, choices.service, [...known]);
  const { excluded } = wishes;
  // What a clause names outright is its own, as in "A is slow but not B, then B is down".
  for (const { services, faults, profiles } of excludedElsewhere) {
    excluded.services.push(...difference(services, wishes.targets));
    excluded.faults.push(...difference(faults, wishes.faults));
    excluded.profiles.push(...profiles.filter(name => name !== wishes.profile));
  }
  return wishes;
}

/**
 * The request with the objective and the rate that its question names, in place of the constraints'
 * usual ones. They are the asker's words, so they hold whoever writes the draft.
 */
export function withWishedTerms(request: DeterministicRequest): {
  request: DeterministicRequest;
  /** Where an experiment departs from them. */
  notesOn(experiment: Experiment): string[];
  /** What only a model's draft needs said, as the deterministic ones say it themselves. */
  notesOnModel(experiment: Experiment): string[];
} {
  const wishes = wishesIn(request);
  const { hypothesis: wished, rps } = wishes;
  const { constraints } = request.choices;
  const { workloads } = constraints;
  const { data: hypothesis } = hypothesisSchema.safeParse({
    ...constraints.hypothesis,
    ...wished,
  });
  const choices = {
    ...request.choices,
    constraints: {
      ...constraints,
      hypothesis: hypothesis ?? constraints.hypothesis,
      workloads: {
        ...workloads,
        rps: Math.min(rps || workloads.rps, workloads.maxRps),
      },
    },
  };
  const whyOtherRate = ({ workload, steps }: Experiment): string => {
    if (workload.profile === 'existing')
      return 'no request is known that reaches the target';
    if (steps) return "the steps' loads are joined, within the constraints";
    return workload.rps < rps!
      ? `the constraints allow ${workloads.maxRps}`
      : 'fewer might not prove the objective';
  };
  return {
    request: { ...request, choices },
    notesOnModel: ({ fault }) => [
      ...onNumbers(wishes, fault),
      ...onExclusions(wishes),
    ],
    notesOn: experiment =>
      [
        !hypothesis &&
          'The objective was left aside: a success rate must be above 0% and below 100%, and a latency above 0.',
        rps !== undefined &&
          rps !== experiment.workload.rps &&
          `The load is ${
            experiment.workload.rps
          } requests a second and not ${rps}, because ${whyOtherRate(
            experiment,
          )}.`,
      ].flatMap(note => note || []),
  };
}

/** Seeded drafts within the constraints, with no model: the closest to the question or the plan first. */
export function* deterministicDrafts(
  request: DeterministicRequest,
): Generator<NotedDraft> {
  const { choices, briefing, planned, question = '', seed } = request;
  const wishes = wishesIn(request);
  const { profiles } = choices.constraints.workloads;
  const preferred = [
    wishes.profile ?? (question ? 'steady' : planned.profile),
    planned.profile,
    ...profiles,
  ].filter(
    name =>
      (profiles as string[]).includes(name) &&
      !wishes.excluded.profiles.includes(name),
  );
  for (const option of closestFirst(request, wishes)) {
    const filled = [...new Set(preferred)]
      .map(profile => ({
        profile,
        ...fillCell(
          { ...choices, options: [option] },
          { ...planned, fault: option.faultType, profile },
          seed,
        ),
      }))
      .find(({ experiment }) => experiment);
    if (!filled?.experiment) continue;
    const { experiment, profile } = filled;
    const { fault, notes } = withWishes(experiment.fault, wishes, choices);
    yield {
      draft: {
        chain: chainOf(experiment, briefing.edges),
        experiment: {
          service: choices.service,
          dependency: option.target.dependency ?? null,
          fault: draftShape.shape.experiment.shape.fault.parse(fault),
          workload: {
            profile,
            rps: Math.min(
              choices.constraints.workloads.rps,
              experiment.workload.rps,
            ),
          },
        },
      },
      notes: question
        ? [
            ...departures(
              wishes,
              { target: option.target, fault, profile },
              choices,
            ),
            ...notes,
          ]
        : [],
    };
  }
}
