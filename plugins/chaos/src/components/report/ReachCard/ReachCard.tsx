import { DrillReport } from '@faultline/plugin-chaos-common';
import { formatMs, formatShare } from '../../../format/numbers';
import { toLabel } from '../../../format/words';
import { DataColumn, DataTable, Pill, Section } from '../../common';
import { ReachMemberName } from '../../drills/ReachMemberName';

const STATE_TONES = {
  healthy: 'success',
  degraded: 'danger',
  'no-traffic': 'neutral',
  unknown: 'neutral',
} as const;

export function ReachCard({ drill }: { drill: DrillReport }): JSX.Element {
  const measured = drill.underChaos?.services;
  const columns: DataColumn<DrillReport['reach'][number]>[] = [
    {
      title: 'Service',
      isRowHeader: true,
      cell: member => <ReachMemberName member={member} />,
    },
    {
      title: 'Success',
      width: 85,
      cell: ({ service }) => formatShare(measured?.[service]?.successRate),
    },
    {
      title: 'p99',
      width: 85,
      cell: ({ service }) => formatMs(measured?.[service]?.p99Ms),
    },
    {
      title: 'State',
      width: 110,
      cell: ({ state }) => (
        <Pill tone={STATE_TONES[state]}>{toLabel(state)}</Pill>
      ),
    },
  ];
  return (
    <Section
      title="Reach"
      description="Each service near the fault, while it was in place. The figures are its own, so they leave out calls that never reached it."
    >
      <DataTable
        label="Reach"
        columns={columns}
        items={drill.reach}
        keyOf={({ service }) => service}
      />
    </Section>
  );
}
