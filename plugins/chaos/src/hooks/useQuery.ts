import { useApi, useApiHolder } from '@backstage/core-plugin-api';
import { signalApiRef } from '@backstage/plugin-signals-react';
import { CHAOS_SIGNAL_CHANNEL } from '@faultline/plugin-chaos-common';
import { useEffect } from 'react';
import useSWR, { SWRConfiguration, SWRResponse } from 'swr';
import { ChaosApi, chaosApiRef } from '../api/ChaosApi';
import { describeFailure } from '../api/describeFailure';

type Reader = Extract<keyof ChaosApi, `get${string}`>;
type Reply<Name extends Reader> = Awaited<ReturnType<ChaosApi[Name]>>;

export type Query<T> = SWRResponse<T, Error>;

/** The first part of every cache key, since the cache is shared with other plugins. */
export const QUERY_SCOPE = 'chaos';

/** How often to ask again for things that others can change, such as running drills. */
export const WATCH = { refreshInterval: 3000 };

/** A signal can be lost, or be sent by another backend than the one that this page listens to. */
const SIGNALLED = { refreshInterval: 10_000 };

const RETRY_MS = 3000;

/** Reads from the backend. Components that ask the same question share one request. */
export function useQuery<Name extends Reader>(
  name: Name,
  args: Parameters<ChaosApi[Name]>,
  options?: SWRConfiguration<Reply<Name>, Error>,
): Query<Reply<Name>> {
  const api = useApi(chaosApiRef);
  const isWatched = options?.refreshInterval === WATCH.refreshInterval;
  // Without the signals plugin, a watched query polls.
  const signalApi = useApiHolder().get(signalApiRef);
  const signals = isWatched ? signalApi : undefined;
  const query = useSWR<Reply<Name>, Error>(
    [QUERY_SCOPE, name, ...args],
    () => Reflect.apply(api[name], api, args),
    {
      dedupingInterval: 500,
      // No back-off: someone watching a drill must see it again as soon as the backend is back.
      onErrorRetry: (error, _key, _config, revalidate) => {
        const { status = 500 } = describeFailure(error);
        if (status >= 500)
          setTimeout(() => revalidate({ dedupe: true }), RETRY_MS);
      },
      ...options,
      ...(signals && SIGNALLED),
    },
  );
  const { mutate } = query;
  useEffect(
    () => signals?.subscribe(CHAOS_SIGNAL_CHANNEL, () => mutate()).unsubscribe,
    [signals, mutate],
  );
  return query;
}
