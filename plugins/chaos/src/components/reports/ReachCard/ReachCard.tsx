import { DrillReport } from '@faultline/plugin-chaos-common';
import { formatShare } from '../../../format/numbers';
import { useTranslate } from '../../../translations';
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
  const t = useTranslate();
  const measured = drill.underChaos?.services;
  const columns: DataColumn<DrillReport['reach'][number]>[] = [
    {
      title: t('reports.reachCard.service'),
      isRowHeader: true,
      cell: member => <ReachMemberName member={member} />,
    },
    {
      title: t('reports.reachCard.success'),
      width: 125,
      cell: ({ service }) => (
        <>
          {formatShare(measured?.[service]?.successRate, t)}
          {!!measured?.[service]?.requests && (
            <Hint>{failuresOf(t, measured[service])}</Hint>
          )}
        </>
      ),
    },
    {
      title: t('reports.reachCard.p99'),
      width: 95,
      cell: ({ service }) => percentileOf(t, measured?.[service], 'p99'),
    },
    {
      title: t('reports.reachCard.state'),
      width: 110,
      cell: ({ state }) => (
        <Pill tone={STATE_TONES[state]}>{t(`labels.health.${state}`)}</Pill>
      ),
    },
  ];
  return (
    <Section
      title={t('reports.reachCard.reach')}
      description={t('reports.reachCard.description', {
        period: duringFault(t, drill),
      })}
    >
      <DataTable
        label={t('reports.reachCard.reach')}
        columns={columns}
        items={drill.reach}
        keyOf={({ service }) => service}
      />
    </Section>
  );
}
