import { titleOf } from '@faultline/core';
import { StepReport } from '@faultline/plugin-chaos-common';
import { pick } from 'lodash';
import { Drill, InjectionState } from './Drill';

const STATUSES: Record<InjectionState['status'], StepReport['status']> = {
  intended: 'starting',
  active: 'live',
  removing: 'removing',
  removed: 'removed',
  stuck: 'unconfirmed',
  lingering: 'unconfirmed',
  released: 'unconfirmed',
};

export function stepReportsOf(drill: Drill): StepReport[] {
  const { spec, stage, injections, proof, figures } = drill;
  const isOver = stage === 'recovery' || stage === 'done';
  const results =
    spec.steps.length === 1 ? [{ ...figures, proof }] : drill.stepResults;
  return spec.steps.map((step, index) => {
    const injection = injections.find(each => each.step === index);
    const result = results?.[index];
    const unstarted = isOver ? 'not-started' : 'waiting';
    return {
      ...pick(step, ['target', 'fault', 'startAfterSeconds']),
      title: titleOf(step),
      status: injection ? STATUSES[injection.status] : unstarted,
      injection: injection
        ? {
            ...pick(injection, ['runner', 'replicas', 'start', 'end']),
            ...(result?.proof ?? { proven: false, evidence: [] }),
          }
        : null,
      underChaos: result?.underChaos
        ? pick(result.underChaos, ['start', 'end', 'users'])
        : null,
      traffic: result?.traffic ?? null,
      hypothesisHeld: result?.hypothesisHeld ?? null,
    };
  });
}
