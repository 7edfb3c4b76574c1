import { useApi, useApiHolder } from '@backstage/core-plugin-api';
import { signalApiRef } from '@backstage/plugin-signals-react';
import { CHAOS_SIGNAL_CHANNEL } from '@faultline/plugin-chaos-common';
import { useEffect } from 'react';
import useSWR, { SWRConfiguration, SWRResponse } from 'swr';
import { ChaosApi, chaosApiRef } from '../api/ChaosApi';
import { statusOf } from '../api/describeFailure';

type Reader = Extract<keyof ChaosApi, `get${string}`>;
type Reply<Name extends Reader> = Awaited<ReturnType<ChaosApi[Name]>>;

export type Query<T> = SWRResponse<T, Error>;

/** The first part of every cache key, since the cache is shared with other plugins. */
export const QUERY_SCOPE = 'chaos';

/** For what must be seen promptly also without the signals plugin, such as running drills. */
export const WATCH = { refreshInterval: 3000 };
/** For a question that is too costly to ask unless somebody wants it. */
export const ON_DEMAND = { refreshInterval: 0, revalidateOnFocus: false };
/** A signal can be lost, or be sent by another backend than the one that this page listens to. */
const SIGNALLED = { refreshInterval: 10_000 };
const USUAL_REFRESH_MS = 30_000;

const RETRY_MS = 3000;

/** By query that is being read again, the latest signal. */
const signalled = new Map<string, unknown>();

/** Components that share a query share the read. Reads never overlap, or a slow one would never be shown. */
async function readAgain(
  id: string,
  signal: unknown,
  read: () => Promise<unknown>,
): Promise<void> {
  const isReading = signalled.has(id);
  signalled.set(id, signal);
  if (isReading) return;
  let answered: unknown;
  do {
    answered = signalled.get(id);
    await read();
  } while (answered !== signalled.get(id));
  signalled.delete(id);
}

/** Reads from the backend, and again whenever something changes there. Components that ask the same question share one request. */
export function useQuery<Name extends Reader>(
  name: Name,
  args: Parameters<ChaosApi[Name]>,
  options?: SWRConfiguration<Reply<Name>, Error>,
): Query<Reply<Name>> {
  const api = useApi(chaosApiRef);
  const isWatched = options?.refreshInterval === WATCH.refreshInterval;
  const signalApi = useApiHolder().get(signalApiRef);
  const signals = options?.refreshInterval === 0 ? undefined : signalApi;
  const key = [QUERY_SCOPE, name, ...args];
  const query = useSWR<Reply<Name>, Error>(
    key,
    () => Reflect.apply(api[name], api, args),
    {
      dedupingInterval: 500,
      refreshInterval: USUAL_REFRESH_MS,
      // No back-off: someone watching a drill must see it again as soon as the backend is back.
      onErrorRetry: (error, _key, _config, revalidate) => {
        const status = statusOf(error) ?? 500;
        if (status >= 500)
          setTimeout(() => revalidate({ dedupe: true }), RETRY_MS);
      },
      ...options,
      ...(signals && isWatched && SIGNALLED),
    },
  );
  const { mutate } = query;
  const id = JSON.stringify(key);
  useEffect(
    () =>
      signals?.subscribe(CHAOS_SIGNAL_CHANNEL, signal =>
        readAgain(id, signal, mutate),
      ).unsubscribe,
    [signals, id, mutate],
  );
  return query;
}
