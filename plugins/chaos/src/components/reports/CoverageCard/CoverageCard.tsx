import { Text } from '@backstage/ui';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { useTranslate } from '../../../translations';
import { Fold, Section, Sentences } from '../../common';
import { SignalTable } from '../../signals/SignalTable';

/** Whose requests a verdict speaks for, and by what they were counted. */
export function CoverageCard({
  drill: { coverage, signals },
}: {
  drill: DrillReport;
}): JSX.Element | null {
  const t = useTranslate();
  if (!coverage && !signals) return null;
  return (
    <Section
      title={
        coverage
          ? t('reports.coverageCard.whatVerdictCovers')
          : t('reports.coverageCard.signals')
      }
    >
      {coverage && (
        <Text>
          {t(`reports.coverageCard.whose.${coverage.traffic}`)}
          {coverage.read.length > 0 &&
            ` ${t('reports.coverageCard.realTrafficWasReadAt', {
              read: coverage.read.join(', '),
            })}`}
          {coverage.unread.length > 0 &&
            ` ${t('reports.coverageCard.itCouldNotBe', {
              unread: coverage.unread.join(', '),
            })}`}
        </Text>
      )}
      {coverage && coverage.limits.length > 0 && (
        <Sentences items={coverage.limits} />
      )}
      {signals && (
        <Fold title={t('reports.coverageCard.signalsThatWereFound')}>
          <SignalTable signals={signals} />
        </Fold>
      )}
    </Section>
  );
}
