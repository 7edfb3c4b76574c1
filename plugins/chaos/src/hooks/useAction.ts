import { useApi } from '@backstage/core-plugin-api';
import { useRef, useState } from 'react';
import { useSWRConfig } from 'swr';
import { ChaosApi, chaosApiRef } from '../api/ChaosApi';
import { QUERY_SCOPE } from './useQuery';

export interface Action<Args extends unknown[]> {
  /** Never rejects: a failure appears as `error`. */
  run(...args: Args): Promise<void>;
  isPending: boolean;
  error?: Error;
}

/**
 * Changes something in the backend, then has every query on screen read again. Asking for what is
 * already under way does nothing, unless it is `repeatable`, as a Stop whose request hangs must be.
 */
export function useAction<Args extends unknown[] = []>(
  perform: (api: ChaosApi, ...args: Args) => Promise<unknown>,
  { repeatable = false } = {},
): Action<Args> {
  const api = useApi(chaosApiRef);
  const { mutate } = useSWRConfig();
  const [state, setState] = useState<Omit<Action<Args>, 'run'>>({
    isPending: false,
  });

  // Not in the state, which a second Enter can be quicker than.
  const underWay = useRef(new Set<string>()).current;

  async function run(...args: Args): Promise<void> {
    const request = JSON.stringify(args);
    if (underWay.has(request) && !repeatable) return;
    underWay.add(request);
    setState({ isPending: true });
    try {
      await perform(api, ...args);
      await mutate(key => Array.isArray(key) && key[0] === QUERY_SCOPE);
      setState({ isPending: false });
    } catch (error) {
      setState({ isPending: false, error: error as Error });
    } finally {
      underWay.delete(request);
    }
  }

  return { ...state, run };
}
