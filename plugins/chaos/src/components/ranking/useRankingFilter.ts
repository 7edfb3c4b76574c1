import { RANKING_MODELS, RankingQuery } from '@faultline/plugin-chaos-common';
import { useUrlState } from '../../hooks/useUrlState';

/** The model, owner and system in the address. */
export function useRankingFilter(): Pick<
  RankingQuery,
  'model' | 'owner' | 'system'
> {
  const [{ model, owner, system }] = useUrlState();
  return {
    model: RANKING_MODELS.find(known => known === model),
    owner,
    system,
  };
}
