import { Card, Text } from '@backstage/ui';
import { Cleanup, DrillReport } from '@faultline/plugin-chaos-common';
import { formatSeconds, formatShare } from '../../../format/numbers';
import { colorOf, VERDICT_TONES } from '../../../format/tones';
import { shortName } from '../../../format/words';
import { Figure, Figures, Prose, Stack } from '../../common';
import { failuresOf, percentileOf } from '../figures';

const CLEANUP: Record<Cleanup, Omit<Figure, 'label'>> = {
  'not-needed': { value: 'Not needed' },
  confirmed: { value: 'Confirmed', tone: 'success' },
  unconfirmed: { value: 'Unconfirmed', tone: 'danger' },
};

function hypothesisFigure({
  hypothesisHeld,
}: DrillReport): Omit<Figure, 'label'> {
  if (hypothesisHeld === null) return { value: 'Not tested' };
  return hypothesisHeld
    ? { value: 'Held', tone: 'success' }
    : { value: 'Broke', tone: 'danger' };
}

function recoveryFigure({ recovery }: DrillReport): Omit<Figure, 'label'> {
  if (!recovery) return { value: 'Not measured' };
  return recovery.recovered
    ? { value: formatSeconds(recovery.seconds), tone: 'success' }
    : { value: 'Incomplete', tone: 'danger' };
}

/** The report's first sentence, and the figures behind it. */
export function VerdictCard({ drill }: { drill: DrillReport }): JSX.Element {
  const before = drill.baseline?.users;
  const during = drill.underChaos?.users;
  const stopped = drill.stopReason?.message;
  // The guard's own few seconds would only be a second, slightly different figure. They are under Bounds.
  const isInSummary =
    drill.stopReason?.rule === 'error-budget' ||
    drill.summary.includes(stopped?.slice(1, -1) ?? '');
  const tone = drill.verdict ? VERDICT_TONES[drill.verdict] : 'neutral';
  return (
    <Card
      role="region"
      aria-label="Verdict"
      style={{
        padding: 'var(--bui-space-5)',
        borderTop: `4px solid ${colorOf(tone)}`,
      }}
    >
      <Stack gap="5">
        <Text
          as="p"
          role="status"
          variant="body-large"
          style={{ maxWidth: 900 }}
        >
          <Prose>{drill.summary}</Prose>
        </Text>
        {stopped && !isInSummary && (
          <Text color="secondary">
            <Prose>{stopped}</Prose>
          </Text>
        )}
        {drill.stoppedBy && drill.stoppedBy !== drill.stopReason?.by && (
          <Text color="secondary">
            Then {shortName(drill.stoppedBy)} stopped it.
          </Text>
        )}
        {drill.injection && drill.experiment.fault.type !== 'sweep' && (
          <Figures
            figures={[
              { label: 'Hypothesis', ...hypothesisFigure(drill) },
              {
                label: 'Success rate under chaos',
                value: formatShare(during?.successRate),
                note: [
                  failuresOf(during),
                  `baseline ${formatShare(before?.successRate)}`,
                ]
                  .filter(Boolean)
                  .join(' · '),
              },
              {
                label: 'p99 under chaos',
                value: percentileOf(during, 'p99'),
                note: `baseline ${percentileOf(before, 'p99')}`,
              },
              { label: 'Recovery', ...recoveryFigure(drill) },
              { label: 'Cleanup', ...CLEANUP[drill.cleanup] },
            ]}
          />
        )}
      </Stack>
    </Card>
  );
}
