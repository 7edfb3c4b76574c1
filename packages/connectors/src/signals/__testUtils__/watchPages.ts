import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigReader } from '@backstage/config';
import { Tally } from '@faultline/core';
import { Environment } from '@faultline/plugin-chaos-node';
import { peerOf } from '../../__testUtils__/peerOf';
import { MetricsSignalSource } from '../../systems/metrics/MetricsSignalSource';

type Page =
  | string
  | Error
  | ((path: string) => { status: number; body: string });
type Rates = Record<string, number>;

const signal = new AbortController().signal;

export const recorded = (file: string): string =>
  readFileSync(join(__dirname, '../__fixtures__', file), 'utf8');

/** Time that passes only when a test says so, except for the source's own short waits. */
function manualClock() {
  const clock = {
    time: Date.UTC(2027, 0, 1),
    now: () => clock.time,
    after(ms: number, action: () => void) {
      if (ms > 1000) return () => {};
      const timer = setTimeout(() => {
        clock.time += ms;
        action();
      }, 5);
      return () => clearTimeout(timer);
    },
  };
  return clock;
}

/** Watches replicas whose pages a test sets. A replica is named after its service, as `cart-0`, and `web` calls `cart`. */
export async function watchPages(
  pages: Record<string, Page>,
  {
    config = {},
    request = {},
    services,
  }: {
    config?: Record<string, string>;
    request?: object;
    services?: string[];
  } = {},
) {
  const clock = manualClock();
  const ids = services ?? [
    ...new Set(Object.keys(pages).map(name => name.replace(/-\d+$/, ''))),
  ];
  const peer = (id: string) =>
    peerOf(id, {
      replicas: Object.keys(pages).filter(name => name.startsWith(`${id}-`)),
    });
  const source = new MetricsSignalSource(
    new ConfigReader(config),
    {
      name: 'staging',
      find: async ({ id }) => peer(id).deployment,
      async get({ replica, path }) {
        const page = pages[replica!] ?? new Error('ECONNREFUSED');
        if (page instanceof Error) throw page;
        return typeof page === 'function'
          ? page(path)
          : { status: 200, body: page };
      },
    } as Partial<Environment> as Environment,
    clock,
  );
  const whole = {
    services: ids.map(peer),
    path: { from: [peer('web').deployment], to: peer('cart') },
    ...request,
  };
  const watch = source.watch(whole);
  await watch.read(signal);
  const since = clock.now();
  const read = (seconds = 1) => {
    clock.time += seconds * 1000;
    return watch.read(signal);
  };
  const countsOf = (id: string) =>
    id === 'path' ? watch.counts().path : watch.counts().services[id];
  return {
    read,
    since,
    countsOf,
    check: async () => (await source.check(whole, signal))[0],
    tallyOf: (id: string) => Tally.of(countsOf(id)!),
    confirm: (rates?: Rates) => watch.confirm(rates && { since, rates }),
    signalOf: (id: string, rates?: Rates) =>
      watch
        .confirm(rates && { since, rates })
        .services.find(({ service }) => service === id),
  };
}
