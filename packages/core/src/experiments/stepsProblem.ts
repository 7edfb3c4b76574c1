import { overlap, Step } from '@faultline/plugin-chaos-common';
import { descriptorOf } from '../faults/FAULTS';
import { toBasicFault } from '../faults/scenarios';

function clash(a: Step, b: Step): string | undefined {
  const { service, dependency } = a.target;
  if (service !== b.target.service || !overlap(a, b)) return undefined;
  if ([a, b].some(({ fault }) => descriptorOf(fault).replicas))
    return `one takes down replicas of ${service}, in which the other is injected`;
  return dependency === b.target.dependency &&
    toBasicFault(a.fault).type === toBasicFault(b.fault).type
    ? 'they are the same fault on the same target, so neither could be proven'
    : undefined;
}

/** Why two of these steps cannot be live together, as planned. */
export function stepsProblem(steps: Step[]): string | undefined {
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
