import { Link, Text } from '@backstage/ui';
import { Change, DrillReport } from '@faultline/plugin-chaos-common';
import { UNIT_FORMATS } from '../../../format/numbers';
import { toLabel } from '../../../format/words';
import { useDrillPath } from '../../../hooks/useBasePath';
import { DataColumn, DataTable, Pill, Section, Timestamp } from '../../common';

const TONES = { better: 'success', worse: 'danger', same: 'neutral' } as const;

const COLUMNS: DataColumn<Change>[] = [
  {
    title: 'Figure',
    isRowHeader: true,
    width: '40%',
    cell: ({ label }) => label,
  },
  { title: 'Then', cell: ({ unit, before }) => UNIT_FORMATS[unit](before) },
  { title: 'Now', cell: ({ unit, now }) => UNIT_FORMATS[unit](now) },
  {
    title: 'Change',
    cell: ({ trend }) => <Pill tone={TONES[trend]}>{toLabel(trend)}</Pill>,
  },
];

export function PreviousRunCard({
  drill: { comparison },
}: {
  drill: DrillReport;
}): JSX.Element | null {
  const drillPath = useDrillPath();
  if (!comparison) return null;
  return (
    <Section
      title="Previous run"
      description={
        <>
          The same experiment ran <Timestamp at={comparison.at} />.
        </>
      }
      actions={<Link href={drillPath(comparison.drillId)}>Its report</Link>}
    >
      <Text>{comparison.summary}</Text>
      <DataTable
        label="Changes since the previous run"
        columns={COLUMNS}
        items={comparison.changes}
        keyOf={change => change.label}
      />
    </Section>
  );
}
