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
  NO_DATA,
} from '../../../format/numbers';
import { countOf, toLabel } from '../../../format/words';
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

const SCORES = { precision: 'Precision', recall: 'Recall', f1: 'F1' };

function timeFigure(label: string, { median, runs }: TimeSummary): Figure {
  return {
    label,
    value: formatSeconds(median),
    note: runs > 0 ? `Median of ${countOf(runs, 'run')}` : undefined,
  };
}

function figuresOf({ summary, progress }: Campaign): Figure[] {
  const { entropy, rootCause, findings } = summary;
  return [
    {
      label: 'Usable runs',
      value: `${summary.usable} of ${progress.done}`,
      note: 'They proved something',
    },
    {
      label: 'Coverage entropy',
      value: entropy.drills > 0 ? `${formatScore(entropy.bits)} bits` : NO_DATA,
      note: `Of ${formatScore(entropy.maxBits)} at most; ${
        entropy.coveredCells
      } of ${countOf(entropy.cells, 'cell')}`,
    },
    {
      label: 'Findings',
      value: `${findings.length}`,
      tone: findings.length > 0 ? 'danger' : undefined,
    },
    timeFigure('Time to detect', summary.timeToDetect),
    timeFigure('Time to the first alert', summary.timeToAlert),
    {
      label: 'Root cause first',
      value: formatShare(rootCause.top1),
      note:
        rootCause.runs > 0
          ? `Of ${countOf(rootCause.runs, 'run')}; top three ${formatShare(
              rootCause.top3,
            )}`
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
  if (scores.runs === 0)
    return (
      <Topic title={title}>
        <Hint>{whyNone}</Hint>
      </Topic>
    );
  return (
    <Topic title={title}>
      {(Object.keys(SCORES) as (keyof typeof SCORES)[]).map(name => (
        <Stack key={name} gap="1">
          <Flex justify="between">
            <Text variant="body-small">{SCORES[name]}</Text>
            <Text variant="body-small" weight="bold">
              {formatScore(scores[name])}
            </Text>
          </Flex>
          <Bar share={scores[name] ?? 0} tone="info" />
        </Stack>
      ))}
      <Hint>
        {scores.truePositives} right, {scores.falsePositives} false and{' '}
        {scores.falseNegatives} missed, in {countOf(scores.runs, 'run')}
      </Hint>
    </Topic>
  );
}

export function SummaryCard({ campaign }: { campaign: Campaign }): JSX.Element {
  const { runs, summary, endedAt } = campaign;
  const rows = [...new Set(runs.map(run => run.experiment.fault.type))]
    .map(type => ({
      label: toLabel(type),
      tone: 'info' as const,
      values: runs
        .filter(run => run.experiment.fault.type === type)
        .flatMap(run => run.measures?.secondsToDetect ?? []),
    }))
    .filter(({ values }) => values.length > 0);
  return (
    <Section title={endedAt ? 'Summary' : 'Summary so far'}>
      <Figures figures={figuresOf(campaign)} />
      <Grid.Root columns={{ initial: '1', md: '3' }} gap="8">
        <Topic title="Time to detect, by fault">
          {rows.length > 0 ? (
            <DotPlot rows={rows} format={formatSeconds} />
          ) : (
            <Hint>No fault has been detected.</Hint>
          )}
        </Topic>
        <Scores
          title="Faultline's detector"
          scores={summary.detector}
          whyNone="No usable run has a diagnosis."
        />
        <Scores
          title="Your alerts"
          scores={summary.alerts}
          whyNone="Unknown: no alerts could be read, or the faults were too short for the rules."
        />
      </Grid.Root>
    </Section>
  );
}
