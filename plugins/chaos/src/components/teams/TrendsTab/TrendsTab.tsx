import { useQuery } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import { FacetSelect } from '../../ranking/FacetFilters';
import { TrendCard } from '../TrendCard';

export function TrendsTab(): JSX.Element {
  const [{ owner }] = useUrlState();
  const owners = useQuery('getRanking', [{ limit: 1 }]).data?.facets.owners;
  return (
    <TrendCard
      team={owner}
      filter={<FacetSelect name="owner" facets={owners} />}
    />
  );
}
