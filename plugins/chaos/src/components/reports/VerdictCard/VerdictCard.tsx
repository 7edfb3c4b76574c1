import { Card, Text } from '@backstage/ui';
import { Cleanup, DrillReport } from '@faultline/plugin-chaos-common';
import { formatSeconds, formatShare } from '../../../format/numbers';
import { colorOf, VERDICT_TONES } from '../../../format/tones';
import { shortName } from '../../../format/words';
import { Translate, useTranslate } from '../../../translations';
import { Figure, Figures, Prose, Stack } from '../../common';
import { failuresOf, percentileOf } from '../figures';

function getCleanup(t: Translate): Record<Cleanup, Omit<Figure, 'label'>> {
  return {
    'not-needed': { value: t('reports.verdictCard.notNeeded') },
    confirmed: { value: t('reports.verdictCard.confirmed'), tone: 'success' },
    unconfirmed: {
      value: t('reports.verdictCard.unconfirmed'),
      tone: 'danger',
    },
  };
}

function hypothesisFigure(
  t: Translate,
  { hypothesisHeld }: DrillReport,
): Omit<Figure, 'label'> {
  if (hypothesisHeld === null)
    return { value: t('reports.verdictCard.notTested') };
  return hypothesisHeld
    ? { value: t('reports.verdictCard.held'), tone: 'success' }
    : { value: t('reports.verdictCard.broke'), tone: 'danger' };
}

function recoveryFigure(
  t: Translate,
  { recovery }: DrillReport,
): Omit<Figure, 'label'> {
  if (!recovery) return { value: t('reports.verdictCard.notMeasured') };
  return recovery.recovered
    ? { value: formatSeconds(recovery.seconds, t), tone: 'success' }
    : { value: t('reports.verdictCard.incomplete'), tone: 'danger' };
}

/** The report's first sentence, and the figures behind it. */
export function VerdictCard({ drill }: { drill: DrillReport }): JSX.Element {
  const t = useTranslate();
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
      aria-label={t('reports.verdictCard.verdict')}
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
            {t('reports.verdictCard.thenStoppedIt', {
              stoppedBy: shortName(drill.stoppedBy),
            })}
          </Text>
        )}
        {drill.injection && drill.experiment.fault.type !== 'sweep' && (
          <Figures
            figures={[
              {
                label: t('reports.verdictCard.hypothesis'),
                ...hypothesisFigure(t, drill),
              },
              {
                label: t('reports.verdictCard.successRateUnderChaos'),
                value: formatShare(during?.successRate, t),
                note: [
                  failuresOf(t, during),
                  t('reports.verdictCard.baseline', {
                    successRate: formatShare(before?.successRate, t),
                  }),
                ]
                  .filter(Boolean)
                  .join(' · '),
              },
              {
                label: t('reports.verdictCard.p99UnderChaos'),
                value: percentileOf(t, during, 'p99'),
                note: t('reports.verdictCard.baselineBefore', {
                  before: percentileOf(t, before, 'p99'),
                }),
              },
              {
                label: t('reports.verdictCard.recovery'),
                ...recoveryFigure(t, drill),
              },
              {
                label: t('reports.verdictCard.cleanup'),
                ...getCleanup(t)[drill.cleanup],
              },
            ]}
          />
        )}
      </Stack>
    </Card>
  );
}
