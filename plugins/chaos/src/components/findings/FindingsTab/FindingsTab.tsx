import { useUrlState } from '../../../hooks/useUrlState';
import { useTranslate } from '../../../translations';
import { Section } from '../../common';
import { FacetSelect } from '../../ranking/FacetFilters';
import { FindingList } from '../FindingList';

export function FindingsTab(): JSX.Element {
  const t = useTranslate();
  const [{ owner }] = useUrlState();
  return (
    <Section
      title={t('findings.findingsTab.findings')}
      description={t('findings.findingsTab.description')}
    >
      <FindingList
        key={owner}
        filter={{ owner }}
        pageSize={20}
        renderFilters={owners => <FacetSelect name="owner" facets={owners} />}
      />
    </Section>
  );
}
