import { DrillReport, StepReport } from '@faultline/plugin-chaos-common';
import { formatShare } from '../../../format/numbers';
import { Tone } from '../../../format/tones';
import { Hint, Pill, Section, Wrap } from '../../common';
import { StepTimeline } from '../StepTimeline';

const STATUSES: Record<StepReport['status'], [string, Tone]> = {
  waiting: ['Waiting', 'neutral'],
  starting: ['Starting', 'info'],
  live: ['Live', 'warning'],
  removing: ['Being removed', 'info'],
  removed: ['Removed', 'neutral'],
  unconfirmed: ['May still be there', 'danger'],
  'not-started': ['Not started', 'neutral'],
};

function Outcome({ step }: { step: StepReport }): JSX.Element {
  const { status, hypothesisHeld, underChaos } = step;
  const [label, tone] = STATUSES[status];
  return (
    <Wrap>
      <Pill tone={tone}>{label}</Pill>
      {hypothesisHeld !== null && (
        <Pill tone={hypothesisHeld ? 'success' : 'danger'}>
          Hypothesis {hypothesisHeld ? 'held' : 'broke'}
        </Pill>
      )}
      {underChaos?.users && (
        <Hint>{formatShare(underChaos.users.successRate)} succeeded</Hint>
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
  if (steps.length < 2) return null;
  const times = steps.map(step => step.underChaos ?? step.injection);
  const origin = Math.min(
    ...times.flatMap(time => (time ? Date.parse(time.start) : [])),
  );
  const secondsAt = (time: string): number =>
    (Date.parse(time) - origin) / 1000;
  return (
    <Section
      title="Steps"
      description="Dashed is the plan, and solid is when the fault was in place. A step's figures are of its own time, whatever else was live then."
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
