import { useTranslate } from '../../../translations';
import { Section } from '../../common';
import { FindingList } from '../FindingList';

export function FindingsCard({
  entityRef,
}: {
  entityRef: string;
}): JSX.Element {
  const t = useTranslate();
  return (
    <Section
      title={t('findings.findingsCard.findings')}
      description={t('findings.findingsCard.description')}
    >
      <FindingList filter={{ entityRef }} pageSize={3} />
    </Section>
  );
}
