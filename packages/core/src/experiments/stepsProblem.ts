import {
  NETWORK_FAULT_TYPES,
  overlap,
  Step,
} from '@faultline/plugin-chaos-common';
import { descriptorOf } from '../faults/FAULTS';
import { toBasicFault } from '../faults/scenarios';

/** What pre-flight has learnt of a step. */
interface StepPlace {
  /** The same for two entities that describe one workload. */
  workload?: string;
  /** Set where its runner keeps only one network fault in a replica. */
  soleRunner?: string;
}

type PlacedStep = Step & StepPlace;

function clash(a: PlacedStep, b: PlacedStep): string | undefined {
  const { service, dependency } = a.target;
  const isOneWorkload =
    service === b.target.service || (a.workload && a.workload === b.workload);
  if (!isOneWorkload || !overlap(a, b)) return undefined;
  if ([a, b].some(({ fault }) => descriptorOf(fault).replicas))
    return `one takes down replicas of ${service}, in which the other is injected`;
  if (a.domain?.kind !== b.domain?.kind || a.domain?.name !== b.domain?.name)
    return `they choose different replicas of ${service}, which together could be more than is allowed`;
  const types = [a, b].map(({ fault }) => toBasicFault(fault).type);
  const areOnNetwork = types.every(type => NETWORK_FAULT_TYPES.includes(type));
  if (dependency === b.target.dependency && types[0] === types[1])
    return 'they are the same fault on the same target, so neither could be proven';
  if (!areOnNetwork) return undefined;
  if (dependency === b.target.dependency)
    return 'they fault the same calls, so neither could be proven';
  const runner = a.soleRunner ?? b.soleRunner;
  return runner && `${runner} keeps only one network fault in a replica`;
}

/** Why two of these steps cannot be live together, as planned. */
export function stepsProblem(steps: PlacedStep[]): string | undefined {
  for (const [later, step] of steps.entries())
    for (const [earlier, other] of steps.slice(0, later).entries()) {
      const cause = clash(other, step);
      if (cause)
        return `Steps ${earlier + 1} and ${
          later + 1
        } overlap, but ${cause}. Let one follow the other.`;
    }
  return undefined;
}
