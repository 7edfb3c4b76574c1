import { useQuery } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import { Wrap } from '../../common';
import { FacetSelect } from '../../ranking/FacetFilters';
import { BlackoutsCard } from '../BlackoutsCard';
import { SchedulesCard } from '../SchedulesCard';

export function SchedulesTab(): JSX.Element {
  const [url] = useUrlState();
  // Another tab's filter may name a user, who has no schedules.
  const owner = url.owner?.startsWith('user:') ? undefined : url.owner;
  const owners = useQuery('getRanking', [{ limit: 1 }]).data?.facets.owners;
  return (
    <>
      <Wrap>
        <FacetSelect
          name="owner"
          facets={owners?.filter(({ value }) => value.startsWith('group:'))}
        />
      </Wrap>
      <SchedulesCard key={owner} filter={{ owner }} />
      <BlackoutsCard owner={owner} />
    </>
  );
}
