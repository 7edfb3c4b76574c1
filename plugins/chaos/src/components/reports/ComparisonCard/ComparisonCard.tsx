import { DrillReport, Measurement } from '@faultline/plugin-chaos-common';
import { formatCount, formatRate, formatShare } from '../../../format/numbers';
import { Translate, useTranslate } from '../../../translations';
import { DataColumn, DataTable, Hint, Pill, Section } from '../../common';
import { lengthOf, percentileOf } from '../figures';

interface Measure {
  label: string;
  change: keyof NonNullable<DrillReport['degradation']>;
  show(measurement: Measurement): string;
}

function getMeasures(t: Translate): Measure[] {
  return [
    {
      label: t('reports.comparisonCard.successRate'),
      change: 'successRate',
      show: ({ successRate }) => formatShare(successRate, t),
    },
    {
      label: t('reports.comparisonCard.p95Latency'),
      change: 'p95',
      show: seen => percentileOf(t, seen, 'p95'),
    },
    {
      label: t('reports.comparisonCard.p99Latency'),
      change: 'p99',
      show: seen => percentileOf(t, seen, 'p99'),
    },
    {
      label: t('reports.comparisonCard.successfulRequests'),
      change: 'throughput',
      show: ({ requestRate, successRate }) =>
        formatRate(successRate === null ? null : requestRate * successRate, t),
    },
  ];
}

const NOTABLE_PERCENT = 10;

/** Errors come back sooner than answers, and that is no improvement. */
function isFastByFailing(
  { degradation }: DrillReport,
  change: Measure['change'],
): boolean {
  return (
    (change === 'p95' || change === 'p99') &&
    (degradation?.[change] ?? 0) < 0 &&
    (degradation?.successRate ?? 0) >= NOTABLE_PERCENT
  );
}

function Change({
  percentWorse,
}: {
  percentWorse?: number | null;
}): JSX.Element {
  const t = useTranslate();
  if (percentWorse === null || percentWorse === undefined)
    return <>{t('common.noData')}</>;
  const size = Math.abs(percentWorse);
  if (size < 0.05) return <Pill>{t('reports.comparisonCard.same')}</Pill>;
  return (
    <Pill tone={percentWorse >= NOTABLE_PERCENT ? 'warning' : 'neutral'}>
      {percentWorse > 0
        ? t('reports.comparisonCard.worse', {
            percent: formatCount(
              size < NOTABLE_PERCENT ? size : Math.round(size),
            ),
          })
        : t('reports.comparisonCard.better', {
            percent: formatCount(
              size < NOTABLE_PERCENT ? size : Math.round(size),
            ),
          })}
    </Pill>
  );
}

export function ComparisonCard({ drill }: { drill: DrillReport }): JSX.Element {
  const t = useTranslate();
  const before = drill.baseline?.users;
  const during = drill.underChaos?.users;
  const { baseline, underChaos, experiment } = drill;
  // A profile changes the load on purpose, so its throughput is held against what was offered.
  const isShaped =
    !['steady', 'existing'].includes(experiment.workload.profile) ||
    experiment.workload.seed !== undefined;
  const columns: DataColumn<Measure>[] = [
    {
      title: t('reports.comparisonCard.measure'),
      isRowHeader: true,
      cell: ({ label }) => label,
    },
    {
      title: t('reports.comparisonCard.baseline'),
      width: 90,
      cell: ({ show }) => (before ? show(before) : t('common.noData')),
    },
    {
      title: t('reports.comparisonCard.chaos'),
      width: 90,
      cell: ({ show }) => (
        <strong>{during ? show(during) : t('common.noData')}</strong>
      ),
    },
    {
      title: t('reports.comparisonCard.change'),
      width: 140,
      cell: ({ change }) => (
        <>
          {isFastByFailing(drill, change) ? (
            <Hint>{t('reports.comparisonCard.fastByFailing')}</Hint>
          ) : (
            <Change percentWorse={drill.degradation?.[change]} />
          )}
          {isShaped && change === 'throughput' && (
            <Hint>{t('reports.comparisonCard.thanLoadOffered')}</Hint>
          )}
        </>
      ),
    },
  ];
  return (
    <Section
      title={t('reports.comparisonCard.baselineAgainstChaos')}
      description={
        baseline && underChaos
          ? t('reports.comparisonCard.description', {
              baseline: lengthOf(baseline),
              fault: lengthOf(underChaos),
            })
          : t('reports.comparisonCard.asUsersSawIt')
      }
    >
      <DataTable
        label={t('reports.comparisonCard.baselineAgainstChaos')}
        columns={columns}
        items={getMeasures(t)}
        keyOf={({ change }) => change}
      />
    </Section>
  );
}
