import { Flex, Grid, Text } from '@backstage/ui';
import {
  Campaign,
  DetectionScores,
  TimeSummary,
} from '@faultline/plugin-chaos-common';
import {
  formatScore,
  formatSeconds,
  formatShare,
} from '../../../format/numbers';
import { Translate, useTranslate } from '../../../translations';
import {
  Bar,
  Figure,
  Figures,
  Hint,
  Section,
  Stack,
  Topic,
} from '../../common';
import { DotPlot } from '../DotPlot';

function timeFigure(
  t: Translate,
  label: string,
  { median, runs }: TimeSummary,
): Figure {
  return {
    label,
    value: formatSeconds(median, t),
    note:
      runs > 0
        ? t('campaigns.summaryCard.medianOfRuns', { count: runs })
        : undefined,
  };
}

function figuresOf(t: Translate, { summary, progress }: Campaign): Figure[] {
  const { entropy, rootCause, findings } = summary;
  return [
    {
      label: t('campaigns.summaryCard.usableRuns'),
      value: t('campaigns.summaryCard.usableOfDone', {
        usable: summary.usable,
        done: progress.done,
      }),
      note: t('campaigns.summaryCard.usableRunsNote'),
    },
    {
      label: t('campaigns.summaryCard.coverageEntropy'),
      value:
        entropy.drills > 0
          ? t('campaigns.summaryCard.bits', { bits: formatScore(entropy.bits) })
          : t('common.noData'),
      note: t('campaigns.summaryCard.coverageEntropyNote', {
        maxBits: formatScore(entropy.maxBits),
        coveredCells: entropy.coveredCells,
        count: entropy.cells,
      }),
    },
    {
      label: t('campaigns.summaryCard.findings'),
      value: `${findings.length}`,
      tone: findings.length > 0 ? 'danger' : undefined,
    },
    timeFigure(
      t,
      t('campaigns.summaryCard.timeToDetect'),
      summary.timeToDetect,
    ),
    timeFigure(
      t,
      t('campaigns.summaryCard.timeToFirstAlert'),
      summary.timeToAlert,
    ),
    {
      label: t('campaigns.summaryCard.rootCauseFirst'),
      value: formatShare(rootCause.top1, t),
      note:
        rootCause.runs > 0
          ? t('campaigns.summaryCard.rootCauseFirstNote', {
              count: rootCause.runs,
              top3: formatShare(rootCause.top3, t),
            })
          : undefined,
    },
  ];
}

function Scores({
  title,
  scores,
  whyNone,
}: {
  title: string;
  scores: DetectionScores;
  whyNone: string;
}): JSX.Element {
  const t = useTranslate();
  if (scores.runs === 0)
    return (
      <Topic title={title}>
        <Hint>{whyNone}</Hint>
      </Topic>
    );
  return (
    <Topic title={title}>
      {(['precision', 'recall', 'f1'] as const).map(name => (
        <Stack key={name} gap="1">
          <Flex justify="between">
            <Text variant="body-small">
              {t(`campaigns.summaryCard.scores.${name}`)}
            </Text>
            <Text variant="body-small" weight="bold">
              {formatScore(scores[name], t)}
            </Text>
          </Flex>
          <Bar share={scores[name] ?? 0} tone="info" />
        </Stack>
      ))}
      <Hint>
        {t('campaigns.summaryCard.rightFalseAndMissed', {
          truePositives: scores.truePositives,
          falsePositives: scores.falsePositives,
          falseNegatives: scores.falseNegatives,
          count: scores.runs,
        })}
      </Hint>
    </Topic>
  );
}

export function SummaryCard({ campaign }: { campaign: Campaign }): JSX.Element {
  const t = useTranslate();
  const { runs, summary, endedAt } = campaign;
  const rows = [...new Set(runs.map(run => run.experiment.fault.type))]
    .map(type => ({
      label: t(`labels.fault.${type}`),
      tone: 'info' as const,
      values: runs
        .filter(run => run.experiment.fault.type === type)
        .flatMap(run => run.measures?.secondsToDetect ?? []),
    }))
    .filter(({ values }) => values.length > 0);
  return (
    <Section
      title={
        endedAt
          ? t('campaigns.summaryCard.summary')
          : t('campaigns.summaryCard.summarySoFar')
      }
    >
      <Figures figures={figuresOf(t, campaign)} />
      <Grid.Root columns={{ initial: '1', md: '3' }} gap="8">
        <Topic title={t('campaigns.summaryCard.timeToDetectFault')}>
          {rows.length > 0 ? (
            <DotPlot rows={rows} format={formatSeconds} />
          ) : (
            <Hint>{t('campaigns.summaryCard.noFaultHasBeenDetected')}</Hint>
          )}
        </Topic>
        <Scores
          title={t('campaigns.summaryCard.faultlinesDetector')}
          scores={summary.detector}
          whyNone={t('campaigns.summaryCard.noUsableRunHasDiagnosis')}
        />
        <Scores
          title={t('campaigns.summaryCard.yourAlerts')}
          scores={summary.alerts}
          whyNone={t('campaigns.summaryCard.unknownNoAlertsCould')}
        />
      </Grid.Root>
    </Section>
  );
}
