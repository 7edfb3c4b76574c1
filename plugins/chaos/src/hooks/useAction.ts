import { useApi } from '@backstage/core-plugin-api';
import { useState } from 'react';
import { useSWRConfig } from 'swr';
import { ChaosApi, chaosApiRef } from '../api/ChaosApi';
import { QUERY_SCOPE } from './useQuery';

export interface Action<Args extends unknown[]> {
  /** Never rejects: a failure appears as `error`. */
  run(...args: Args): Promise<void>;
  isPending: boolean;
  error?: Error;
}

/** Changes something in the backend, then has every query on screen read again. */
export function useAction<Args extends unknown[] = []>(
  perform: (api: ChaosApi, ...args: Args) => Promise<unknown>,
): Action<Args> {
  const api = useApi(chaosApiRef);
  const { mutate } = useSWRConfig();
  const [state, setState] = useState<Omit<Action<Args>, 'run'>>({
    isPending: false,
  });

  async function run(...args: Args): Promise<void> {
    setState({ isPending: true });
    try {
      await perform(api, ...args);
      await mutate(key => Array.isArray(key) && key[0] === QUERY_SCOPE);
      setState({ isPending: false });
    } catch (error) {
      setState({ isPending: false, error: error as Error });
    }
  }

  return { ...state, run };
}
