import { Change } from '@faultline/plugin-chaos-common';
import { UNIT_FORMATS } from '../../../format/numbers';
import { useTranslate } from '../../../translations';
import { DataTable, Pill } from '../../common';

const TONES = { better: 'success', worse: 'danger', same: 'neutral' } as const;

/** The figures of two runs, under these titles. */
export function ChangeTable(props: {
  label: string;
  before: string;
  now: string;
  changes: Change[];
}): JSX.Element {
  const t = useTranslate();
  return (
    <DataTable
      label={props.label}
      items={props.changes}
      keyOf={change => change.label}
      columns={[
        {
          title: t('findings.changeTable.figure'),
          isRowHeader: true,
          width: '40%',
          cell: ({ label }) => label,
        },
        {
          title: props.before,
          cell: ({ unit, before }) => UNIT_FORMATS[unit](before),
        },
        { title: props.now, cell: ({ unit, now }) => UNIT_FORMATS[unit](now) },
        {
          title: t('findings.changeTable.change'),
          cell: ({ trend }) => (
            <Pill tone={TONES[trend]}>{t(`labels.trend.${trend}`)}</Pill>
          ),
        },
      ]}
    />
  );
}
