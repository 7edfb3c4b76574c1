import { Experiment, overlap } from '@faultline/plugin-chaos-common';
import { counted } from '../text/wording';
import { aimOf, descriptorOf } from './FAULTS';
import { isScenario, SCENARIOS, toBasicFault } from './scenarios';

const MAX_STEPS_NAMED = 3;

function titleOfFault({
  target,
  fault,
}: Pick<Experiment, 'target' | 'fault'>): string {
  if (!isScenario(fault.type))
    return descriptorOf(fault).title(aimOf(target), toBasicFault(fault));
  const { service, dependency } = target;
  return `${SCENARIOS[fault.type].label}: ${
    dependency ? `${service} to ${dependency}` : service
  }`;
}

/** Such as "Cut checkout off from payment", or "Kill cache, then add 500 ms to calls to db". */
export function titleOf(
  experiment: Pick<Experiment, 'target' | 'fault' | 'steps'>,
): string {
  const { steps = [] } = experiment;
  const domain = steps[0]?.domain;
  if (
    domain &&
    steps.every(
      step =>
        step.domain?.kind === domain.kind && step.domain.name === domain.name,
    )
  )
    return `Lose the ${domain.kind} ${domain.name}`;
  const further = steps.slice(1, MAX_STEPS_NAMED).map((step, index) => {
    const clause = titleOfFault(step).replace(/^[A-Z](?=[a-z])/, letter =>
      letter.toLocaleLowerCase('en-US'),
    );
    if (!overlap(steps[index], step)) return `, then ${clause}`;
    return step.startAfterSeconds === steps[index].startAfterSeconds
      ? ` and ${clause}`
      : `, and meanwhile ${clause}`;
  });
  const more = steps.length - MAX_STEPS_NAMED;
  return [
    titleOfFault(experiment),
    ...further,
    more > 0 ? `, and ${counted(more, 'more fault')}` : '',
  ].join('');
}
