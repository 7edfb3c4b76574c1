import { Link, Text } from '@backstage/ui';
import { Change, DrillReport } from '@faultline/plugin-chaos-common';
import { UNIT_FORMATS } from '../../../format/numbers';
import { useDrillPath } from '../../../hooks/useBasePath';
import { Translate, useTranslate } from '../../../translations';
import { DataColumn, DataTable, Pill, Section, Timestamp } from '../../common';

const TONES = { better: 'success', worse: 'danger', same: 'neutral' } as const;

function getColumns(t: Translate): DataColumn<Change>[] {
  return [
    {
      title: t('findings.previousRunCard.figure'),
      isRowHeader: true,
      width: '40%',
      cell: ({ label }) => label,
    },
    {
      title: t('findings.previousRunCard.then'),
      cell: ({ unit, before }) => UNIT_FORMATS[unit](before),
    },
    {
      title: t('findings.previousRunCard.now'),
      cell: ({ unit, now }) => UNIT_FORMATS[unit](now),
    },
    {
      title: t('findings.previousRunCard.change'),
      cell: ({ trend }) => (
        <Pill tone={TONES[trend]}>{t(`labels.trend.${trend}`)}</Pill>
      ),
    },
  ];
}

export function PreviousRunCard({
  drill: { comparison },
}: {
  drill: DrillReport;
}): JSX.Element | null {
  const t = useTranslate();
  const drillPath = useDrillPath();
  if (!comparison) return null;
  return (
    <Section
      title={t('findings.previousRunCard.previousRun')}
      description={t('findings.previousRunCard.sameExperimentRan', {
        when: <Timestamp at={comparison.at} />,
      })}
      actions={
        <Link href={drillPath(comparison.drillId)}>
          {t('findings.previousRunCard.itsReport')}
        </Link>
      }
    >
      <Text>{comparison.summary}</Text>
      <DataTable
        label={t('findings.previousRunCard.changesSincePreviousRun')}
        columns={getColumns(t)}
        items={comparison.changes}
        keyOf={change => change.label}
      />
    </Section>
  );
}
