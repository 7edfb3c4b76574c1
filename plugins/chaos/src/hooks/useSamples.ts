import { useApi } from '@backstage/core-plugin-api';
import { DrillSummary, Sample } from '@faultline/plugin-chaos-common';
import { useRef } from 'react';
import useSWR from 'swr';
import { chaosApiRef } from '../api/ChaosApi';
import { Query, QUERY_SCOPE } from './useQuery';

/** A drill's samples so far. Each poll asks only for new ones. */
export function useSamples({ id, stage }: DrillSummary): Query<Sample[]> {
  const api = useApi(chaosApiRef);
  const known = useRef({ id, samples: [] as Sample[] });
  const isDone = stage === 'done';

  async function readOn(): Promise<Sample[]> {
    let samples = known.current.id === id ? known.current.samples : [];
    let page: Sample[];
    do {
      const after = samples.at(-1)?.sequence ?? 0;
      page = (await api.getSamples(id, { after })).items;
      samples = samples.concat(page);
    } while (isDone && page.length > 0);
    known.current = { id, samples };
    return samples;
  }

  return useSWR<Sample[], Error>([QUERY_SCOPE, 'samples', id, isDone], readOn, {
    refreshInterval: isDone ? 0 : 1000,
    dedupingInterval: 500,
    errorRetryInterval: 1000,
    keepPreviousData: true,
    compare: (a, b) => a?.length === b?.length,
  });
}
