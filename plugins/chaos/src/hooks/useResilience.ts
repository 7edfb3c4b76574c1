import { Resilience } from '@faultline/plugin-chaos-common';
import { Query, useQuery } from './useQuery';

// Less often than other live data, because each read asks the environments.
const REFRESH_MS = 10_000;

export function useResilience(entityRef: string): Query<Resilience> {
  return useQuery('getResilience', [{ entityRef }], {
    refreshInterval: REFRESH_MS,
    dedupingInterval: 2000,
  });
}
