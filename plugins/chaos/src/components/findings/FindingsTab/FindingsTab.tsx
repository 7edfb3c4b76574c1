import { useUrlState } from '../../../hooks/useUrlState';
import { Section } from '../../common';
import { FacetSelect } from '../../ranking/FacetFilters';
import { FindingList } from '../FindingList';

export function FindingsTab(): JSX.Element {
  const [{ owner }] = useUrlState();
  return (
    <Section
      title="Findings"
      description="Weaknesses that drills and static checks have shown. Those from drills come first."
    >
      <FindingList
        key={owner}
        filter={{ owner }}
        pageSize={20}
        renderFilters={owners => (
          <FacetSelect name="owner" label="Owner" facets={owners} />
        )}
      />
    </Section>
  );
}
