import { DrillReport } from '@faultline/plugin-chaos-common';
import { formatShare } from '../../../format/numbers';
import { toLabel } from '../../../format/words';
import { DataColumn, DataTable, Hint, Pill, Section } from '../../common';
import { ReachMemberName } from '../../drills/ReachMemberName';
import { duringFault, failuresOf, percentileOf } from '../figures';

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
      width: 125,
      cell: ({ service }) => (
        <>
          {formatShare(measured?.[service]?.successRate)}
          {!!measured?.[service]?.requests && (
            <Hint>{failuresOf(measured[service])}</Hint>
          )}
        </>
      ),
    },
    {
      title: 'p99',
      width: 95,
      cell: ({ service }) => percentileOf(measured?.[service], 'p99'),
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
      description={`Each service's own counts ${duringFault(
        drill,
      )}. They leave out calls that never reached it, and are cut to the fault's time from whole scrapes.`}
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
