import { SignalApi, signalApiRef } from '@backstage/plugin-signals-react';
import { TestApiProvider } from '@backstage/test-utils';
import { CHAOS_SIGNAL_CHANNEL } from '@faultline/plugin-chaos-common';
import { act, renderHook } from '@testing-library/react';
import { PropsWithChildren } from 'react';
import { SWRConfig } from 'swr';
import { FakeBackend } from '../__testUtils__/FakeBackend';
import { chaosApiRef } from '../api/ChaosApi';
import { ON_DEMAND, useQuery, WATCH } from './useQuery';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const pass = (ms: number) => act(() => jest.advanceTimersByTimeAsync(ms));

const wrapperOf =
  (backend: FakeBackend, signals?: SignalApi) =>
  ({ children }: PropsWithChildren) =>
    (
      <TestApiProvider
        apis={[
          [chaosApiRef, backend.client],
          [signalApiRef, signals as SignalApi],
        ]}
      >
        <SWRConfig value={{ provider: () => new Map() }}>{children}</SWRConfig>
      </TestApiProvider>
    );

/** Watches the list of drills, which then gains one. */
async function watchChange(signals?: SignalApi) {
  const backend = new FakeBackend();
  const hook = renderHook(
    () => useQuery('getDrills', [{}], WATCH).data?.total,
    {
      wrapper: wrapperOf(backend, signals),
    },
  );
  await pass(1000);
  expect(hook.result.current).toBe(0);
  backend.routes['GET /drills'] = { items: [], total: 1 };
  return hook;
}

describe('a watched query', () => {
  it('polls where the signals plugin is not installed', async () => {
    const { result } = await watchChange();
    await pass(WATCH.refreshInterval);
    expect(result.current).toBe(1);
  });

  it('waits for a signal where it is, and stops listening with its page', async () => {
    const listeners = new Map<string, () => void>();
    const { result, unmount } = await watchChange({
      subscribe(channel, onMessage) {
        listeners.set(channel, onMessage as () => void);
        return { unsubscribe: () => listeners.delete(channel) };
      },
    });
    await pass(WATCH.refreshInterval);
    expect(result.current).toBe(0);
    listeners.get(CHAOS_SIGNAL_CHANNEL)!();
    await pass(100);
    expect(result.current).toBe(1);
    unmount();
    expect(listeners.size).toBe(0);
  });
});

it('reads any query again after a signal, once for all who share it, unless it is on demand', async () => {
  const backend = new FakeBackend();
  const listeners = new Set<(message: any) => void>();
  const signals: SignalApi = {
    subscribe(_, onMessage) {
      listeners.add(onMessage);
      return { unsubscribe: () => listeners.delete(onMessage) };
    },
  };
  renderHook(
    () => [
      useQuery('getRanking', [{}]),
      useQuery('getRanking', [{}]),
      useQuery('getSafety', [], ON_DEMAND),
    ],
    { wrapper: wrapperOf(backend, signals) },
  );
  await pass(1000);
  const signal = {};
  listeners.forEach(listener => listener(signal));
  await pass(1000);
  expect(backend.callsTo('GET /ranking')).toHaveLength(2);
  expect(backend.callsTo('GET /safety')).toHaveLength(1);
});
