import { BasicFaultType, Briefing } from '@faultline/plugin-chaos-common';
import { FAULTS } from '../faults/FAULTS';
import { Draft } from './Draft';

function startProblem(
  { chain, experiment }: Draft,
  edges: Briefing['edges'],
): string | undefined {
  const { service, dependency, fault } = experiment;
  const [first] = chain.steps;
  if (dependency)
    return first?.dependent === service && first.dependency === dependency
      ? undefined
      : `chain.steps.0: it must be the faulted edge, with ${service} as dependent and ${dependency} as dependency.`;
  const fits = first
    ? first.dependency === service ||
      (first.dependent === service &&
        FAULTS[fault.type as BasicFaultType]?.isOutbound)
    : !edges.some(edge => edge.dependency === service);
  return fits
    ? undefined
    : `chain.steps.0: the fault is in ${service}, so that must be the first step's dependency.`;
}

/** Where a causal chain leaves the real edges, breaks off, or tells of another fault than the experiment's. */
export function chainProblems(
  draft: Draft,
  edges: Briefing['edges'],
): string[] {
  const { chain, experiment } = draft;
  const end = chain.steps.at(-1)?.dependent ?? experiment.service;
  const stepProblems = chain.steps.flatMap(
    ({ dependent, dependency }, index) => {
      const callers = edges
        .filter(edge => edge.dependency === dependency)
        .map(edge => edge.dependent);
      const before = chain.steps[index - 1];
      return [
        !callers.includes(dependent) &&
          `chain.steps.${index}: ${dependent} does not depend on ${dependency}. These do: ${
            callers.join(', ') || 'none'
          }.`,
        before &&
          before.dependent !== dependency &&
          `chain.steps.${index}.dependency: it must be ${before.dependent}, where the step before it ends.`,
      ];
    },
  );
  return [
    chain.fault !== experiment.fault.type &&
      `chain.fault: it is ${chain.fault}, but the experiment's fault is ${experiment.fault.type}.`,
    startProblem(draft, edges),
    ...stepProblems,
    chain.symptom.service !== end &&
      `chain.symptom.service: it must be ${end}, where the steps end.`,
  ].filter(problem => typeof problem === 'string');
}
