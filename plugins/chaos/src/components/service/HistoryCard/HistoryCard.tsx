import { useTranslate } from '../../../translations';
import { Empty, Section } from '../../common';
import { DrillTable } from '../../drills/DrillTable';

export function HistoryCard({ entityRef }: { entityRef: string }): JSX.Element {
  const t = useTranslate();
  return (
    <Section title={t('service.historyCard.history')}>
      <DrillTable
        label={t('service.historyCard.history')}
        filter={{ entityRef }}
        pageSize={5}
        empty={
          <Empty title={t('service.historyCard.noDrillsYet')}>
            {t('service.historyCard.noDrillsYetHint')}
          </Empty>
        }
      />
    </Section>
  );
}
