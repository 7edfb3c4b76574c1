import {
  DrillReport,
  FaultStatus,
  Sample,
  StepSample,
  stepsOf,
} from '@faultline/plugin-chaos-common';
import {
  formatMs,
  formatRate,
  formatShare,
  NO_DATA,
} from '../../../format/numbers';
import { Figure } from '../../common';
import { successRateOf, usersReading } from '../readings';

const FAULT_STATES: Record<FaultStatus, string> = {
  absent: 'Off',
  pending: 'Starting',
  active: 'Active',
};

/** The replicas of all targets together, and the fault that is furthest on. */
function acrossSteps(
  { experiment }: DrillReport,
  sample: Sample,
): Pick<Sample, 'fault' | 'replicas'> {
  const { steps } = sample;
  if (!steps) return sample;
  const byService = new Map(
    stepsOf(experiment).map(({ target }, index) => [
      target.service,
      steps[index].replicas,
    ]),
  );
  const having = (status?: FaultStatus): StepSample | undefined =>
    steps.find(({ fault }) => fault?.status === status);
  return {
    fault: (having('active') ?? having('pending') ?? having() ?? sample).fault,
    replicas: [...byService.values()].reduce(
      (sum, each) =>
        sum &&
        each && {
          ...sum,
          ready: sum.ready + each.ready,
          desired: sum.desired + each.desired,
        },
    ),
  };
}

/** The state of a running drill at its newest sample. */
export function liveFigures(drill: DrillReport, sample: Sample): Figure[] {
  const users = usersReading(drill, sample);
  const successRate = successRateOf(users);
  const { minSuccessRate, maxP99Ms } = drill.experiment.hypothesis;
  const { stage } = sample;
  const { fault, replicas } = acrossSteps(drill, sample);
  const mayBeLive = stage === 'inject' || stage === 'recovery';
  const unobserved =
    mayBeLive && drill.cleanup === 'unconfirmed' ? 'Unknown' : 'Off';
  const successTone =
    (successRate ?? 0) >= minSuccessRate ? 'success' : 'danger';

  return [
    {
      label: 'Success rate',
      value: formatShare(successRate),
      note: `healthy from ${formatShare(minSuccessRate)}`,
      tone: successRate === null ? undefined : successTone,
    },
    {
      label: 'p99 latency',
      value: formatMs(users?.p99Ms),
      note: maxP99Ms ? `healthy up to ${formatMs(maxP99Ms)}` : undefined,
    },
    { label: 'Requests', value: formatRate(users?.requestRate) },
    {
      label: 'Replicas ready',
      value: replicas ? `${replicas.ready} of ${replicas.desired}` : NO_DATA,
      // One may be an address, with any number of replicas behind it.
      ...(replicas?.desired === 1 && {
        label: 'Target ready',
        value: replicas.ready > 0 ? 'Yes' : 'No',
      }),
      tone:
        replicas && replicas.ready < replicas.desired ? 'warning' : undefined,
    },
    {
      label: 'Fault',
      value: fault ? FAULT_STATES[fault.status] : unobserved,
      tone: fault?.status === 'active' ? 'warning' : undefined,
    },
  ];
}
