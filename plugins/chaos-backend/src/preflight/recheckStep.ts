import { DrillScope } from '@faultline/core';
import { Check } from '@faultline/plugin-chaos-common';
import { Checklist } from './Checklist';
import { DrillContext } from './DrillContext';
import { PreparedFault } from './DrillPlan';
import { DrillSpec } from './DrillSpec';
import { StepPreflight } from './StepPreflight';

/**
 * Plans a step's fault again when it is due: earlier steps may have replaced its pods, and a lock or a
 * rollout may have come since. `latest`, in epoch milliseconds, is the whole drill's deadline.
 */
export async function recheckStep(
  drill: { id: string; spec: DrillSpec },
  { index, latest }: { index: number; latest: number },
  context: DrillContext,
  signal: AbortSignal,
): Promise<
  | { fault: PreparedFault; replicas: DrillScope['replicas'] }
  | { blockers: Check[] }
> {
  const list = new Checklist(context.clock, signal);
  const failed = (): Check[] => list.checks.filter(check => !check.passed);
  const step = new StepPreflight(drill, index, context, list);
  await step.checkTarget();
  if (failed().length === 0) await step.planFault(latest);
  return failed().length === 0
    ? { fault: step.draft.fault!, replicas: step.replicas }
    : { blockers: failed() };
}
