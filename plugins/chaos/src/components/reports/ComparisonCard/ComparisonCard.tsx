import { DrillReport, Measurement } from '@faultline/plugin-chaos-common';
import {
  formatCount,
  formatRate,
  formatShare,
  NO_DATA,
} from '../../../format/numbers';
import { DataColumn, DataTable, Hint, Pill, Section } from '../../common';
import { lengthOf, percentileOf } from '../figures';

interface Measure {
  label: string;
  change: keyof NonNullable<DrillReport['degradation']>;
  show(measurement: Measurement): string;
}

const MEASURES: Measure[] = [
  {
    label: 'Success rate',
    change: 'successRate',
    show: ({ successRate }) => formatShare(successRate),
  },
  {
    label: 'p95 latency',
    change: 'p95',
    show: seen => percentileOf(seen, 'p95'),
  },
  {
    label: 'p99 latency',
    change: 'p99',
    show: seen => percentileOf(seen, 'p99'),
  },
  {
    label: 'Successful requests',
    change: 'throughput',
    show: ({ requestRate, successRate }) =>
      formatRate(successRate === null ? null : requestRate * successRate),
  },
];

const NOTABLE_PERCENT = 10;

function Change({
  percentWorse,
}: {
  percentWorse?: number | null;
}): JSX.Element {
  if (percentWorse === null || percentWorse === undefined)
    return <>{NO_DATA}</>;
  const size = Math.abs(percentWorse);
  if (size < 0.05) return <Pill>same</Pill>;
  return (
    <Pill tone={percentWorse >= NOTABLE_PERCENT ? 'warning' : 'neutral'}>
      {formatCount(size < NOTABLE_PERCENT ? size : Math.round(size))}%{' '}
      {percentWorse > 0 ? 'worse' : 'better'}
    </Pill>
  );
}

export function ComparisonCard({ drill }: { drill: DrillReport }): JSX.Element {
  const before = drill.baseline?.users;
  const during = drill.underChaos?.users;
  const { baseline, underChaos, experiment } = drill;
  // A profile changes the load on purpose, so its throughput is held against what was offered.
  const isShaped =
    !['steady', 'existing'].includes(experiment.workload.profile) ||
    experiment.workload.seed !== undefined;
  const columns: DataColumn<Measure>[] = [
    { title: 'Measure', isRowHeader: true, cell: ({ label }) => label },
    {
      title: 'Baseline',
      width: 90,
      cell: ({ show }) => (before ? show(before) : NO_DATA),
    },
    {
      title: 'Chaos',
      width: 90,
      cell: ({ show }) => <strong>{during ? show(during) : NO_DATA}</strong>,
    },
    {
      title: 'Change',
      width: 140,
      cell: ({ change }) => (
        <>
          <Change percentWorse={drill.degradation?.[change]} />
          {isShaped && change === 'throughput' && (
            <Hint>than the load offered</Hint>
          )}
        </>
      ),
    },
  ];
  return (
    <Section
      title="Baseline against chaos"
      description={
        baseline && underChaos
          ? `As users saw it, over ${lengthOf(
              baseline,
            )} of baseline and ${lengthOf(underChaos)} of fault.`
          : 'As users saw it.'
      }
    >
      <DataTable
        label="Baseline against chaos"
        columns={columns}
        items={MEASURES}
        keyOf={({ change }) => change}
      />
    </Section>
  );
}
