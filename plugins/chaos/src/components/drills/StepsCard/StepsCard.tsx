import { DrillReport, StepReport } from '@faultline/plugin-chaos-common';
import { formatShare } from '../../../format/numbers';
import { Tone } from '../../../format/tones';
import { Translate, useTranslate } from '../../../translations';
import { Hint, Pill, Section, Wrap } from '../../common';
import { StepTimeline } from '../StepTimeline';

function getStatuses(
  t: Translate,
): Record<StepReport['status'], [string, Tone]> {
  return {
    waiting: [t('drills.stepsCard.waiting'), 'neutral'],
    starting: [t('drills.stepsCard.starting'), 'info'],
    live: [t('drills.stepsCard.live'), 'warning'],
    removing: [t('drills.stepsCard.beingRemoved'), 'info'],
    removed: [t('drills.stepsCard.removed'), 'neutral'],
    unconfirmed: [t('drills.stepsCard.mayStillBeThere'), 'danger'],
    'not-started': [t('drills.stepsCard.notStarted'), 'neutral'],
  };
}

function Outcome({ step }: { step: StepReport }): JSX.Element {
  const t = useTranslate();
  const { status, hypothesisHeld, underChaos } = step;
  const [label, tone] = getStatuses(t)[status];
  return (
    <Wrap>
      <Pill tone={tone}>{label}</Pill>
      {hypothesisHeld !== null && (
        <Pill tone={hypothesisHeld ? 'success' : 'danger'}>
          {hypothesisHeld
            ? t('drills.stepsCard.hypothesisHeld')
            : t('drills.stepsCard.hypothesisBroke')}
        </Pill>
      )}
      {underChaos?.users && (
        <Hint>
          {t('drills.stepsCard.succeeded', {
            successRate: formatShare(underChaos.users.successRate, t),
          })}
        </Hint>
      )}
    </Wrap>
  );
}

/** Only for a drill of several. `now` is the time of its latest sample. */
export function StepsCard({
  drill: { steps = [], stageStartedAt },
  now = stageStartedAt,
}: {
  drill: DrillReport;
  now?: string;
}): JSX.Element | null {
  const t = useTranslate();
  if (steps.length < 2) return null;
  const times = steps.map(step => step.underChaos ?? step.injection);
  const origin = Math.min(
    ...times.flatMap(time => (time ? Date.parse(time.start) : [])),
  );
  const secondsAt = (time: string): number =>
    (Date.parse(time) - origin) / 1000;
  return (
    <Section
      title={t('drills.stepsCard.steps')}
      description={t('drills.stepsCard.description')}
    >
      <StepTimeline
        rows={steps.map((step, index) => {
          const time = times[index];
          return {
            ...step,
            live: time
              ? {
                  from: secondsAt(time.start),
                  to: Math.max(
                    secondsAt(time.start),
                    secondsAt(time.end ?? now),
                  ),
                }
              : undefined,
            details: <Outcome step={step} />,
          };
        })}
      />
    </Section>
  );
}
