import {
  DrillReport,
  FaultStatus,
  Sample,
  StepSample,
  stepsOf,
} from '@faultline/plugin-chaos-common';
import { formatMs, formatRate, formatShare } from '../../../format/numbers';
import { Translate } from '../../../translations';
import { Figure } from '../../common';
import { successRateOf, usersReading } from '../readings';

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
export function liveFigures(
  t: Translate,
  drill: DrillReport,
  sample: Sample,
): Figure[] {
  const users = usersReading(drill, sample);
  const successRate = successRateOf(users);
  const { minSuccessRate, maxP99Ms } = drill.experiment.hypothesis;
  const { stage } = sample;
  const { fault, replicas } = acrossSteps(drill, sample);
  const mayBeLive = stage === 'inject' || stage === 'recovery';
  const unobserved =
    mayBeLive && drill.cleanup === 'unconfirmed'
      ? t('drills.liveFigures.unknown')
      : t('drills.liveFigures.off');
  const successTone =
    (successRate ?? 0) >= minSuccessRate ? 'success' : 'danger';

  return [
    {
      label: t('drills.liveFigures.successRate'),
      value: formatShare(successRate, t),
      note: t('drills.liveFigures.successRateNote', {
        minSuccessRate: formatShare(minSuccessRate),
      }),
      tone: successRate === null ? undefined : successTone,
    },
    {
      label: t('drills.liveFigures.p99Latency'),
      value: formatMs(users?.p99Ms, t),
      note: maxP99Ms
        ? t('drills.liveFigures.p99LatencyNote', {
            maxP99Ms: formatMs(maxP99Ms),
          })
        : undefined,
    },
    {
      label: t('drills.liveFigures.requests'),
      value: formatRate(users?.requestRate, t),
    },
    {
      label: t('drills.liveFigures.replicasReady'),
      value: replicas
        ? t('drills.liveFigures.readyOfDesired', {
            ready: replicas.ready,
            desired: replicas.desired,
          })
        : t('common.noData'),
      // One may be an address, with any number of replicas behind it.
      ...(replicas?.desired === 1 && {
        label: t('drills.liveFigures.targetReady'),
        value:
          replicas.ready > 0
            ? t('drills.liveFigures.yes')
            : t('drills.liveFigures.no'),
      }),
      tone:
        replicas && replicas.ready < replicas.desired ? 'warning' : undefined,
    },
    {
      label: t('drills.liveFigures.fault'),
      value: fault
        ? t(`drills.liveFigures.faultStates.${fault.status}`)
        : unobserved,
      tone: fault?.status === 'active' ? 'warning' : undefined,
    },
  ];
}
