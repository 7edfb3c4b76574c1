import { Link, Text } from '@backstage/ui';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useTranslate } from '../../../translations';
import { Section, Timestamp } from '../../common';
import { ChangeTable } from '../ChangeTable';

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
      <ChangeTable
        label={t('findings.previousRunCard.changesSincePreviousRun')}
        before={t('findings.previousRunCard.then')}
        now={t('findings.previousRunCard.now')}
        changes={comparison.changes}
      />
    </Section>
  );
}
