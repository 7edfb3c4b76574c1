// npm run bench:load [-- SECONDS [PROFILE...]]: the rate that a local server receives, against each profile.
// npm run bench:load -- highest [SECONDS]: the highest rate that is kept within 1%, beside k6's.
import { ChildProcess, fork } from 'node:child_process';
import { on } from 'node:events';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { RATE_PROFILES, RateProfile } from '@faultline/plugin-chaos-common';
import { BackendLoadDriver, sampleRates } from '@faultline/workload';
import { compareHighestRates } from './highestRate';

const NORMAL_RPS = { steady: 200, spike: 100, sawtooth: 50, adversarial: 200 };
const WARM_UP_MS = 3000;
const TOLERANCE = 0.05;

/** In a process of its own. Each message is answered with the arrival times since the last. */
function serve(): void {
  const arrivals: number[] = [];
  const server = createServer((_, response) => {
    arrivals.push(Date.now());
    response.end('ok');
  });
  server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }, () =>
    process.send!({ answer: (server.address() as AddressInfo).port }),
  );
  process.on('message', () => process.send!({ answer: arrivals.splice(0) }));
  process.on('disconnect', () => process.exit());
}

/** Backstage's TypeScript loader sends messages of its own. */
async function answerOf<T>(server: ChildProcess): Promise<T> {
  for await (const [{ answer }] of on(server, 'message', { close: ['exit'] }))
    if (answer) return answer;
  throw new Error('The server has ended.');
}

async function measure(
  seconds: number,
  profiles: readonly RateProfile[],
): Promise<void> {
  const server = fork(__filename, ['serve']);
  const port = await answerOf<number>(server);
  const driver = new BackendLoadDriver(() => `http://127.0.0.1:${port}`);
  const { signal } = new AbortController();
  console.log(
    '| Profile | Peak | Seconds within 5% | Within 5% or one request | Sent of planned |\n| --- | --- | --- | --- | --- |',
  );
  for (const profile of profiles) {
    const { rps } = await sampleRates({ profile, seed: 1, seconds });
    const run = await driver.start(
      {
        drillId: profile,
        rps: NORMAL_RPS[profile],
        profile: rps,
        timeoutMs: 5000,
        deadline: new Date(Date.now() + (seconds + 10) * 1000).toISOString(),
        requests: [
          {
            to: { service: 'local', namespace: 'local', name: 'local' },
            method: 'GET',
            path: '/',
            weight: 1,
          },
        ],
      },
      signal,
    );
    await sleep(WARM_UP_MS);
    const start = Date.now();
    await run.playProfile!(signal);
    await sleep(seconds * 1000 + 200);
    await run.stop();
    server.send('arrivals');
    const arrivals = await answerOf<number[]>(server);

    const received = rps.map(() => 0);
    for (const at of arrivals) {
      const second = Math.floor((at - start) / 1000);
      if (second in received) received[second]++;
    }
    const within = (slack: number): string => {
      const good = rps.filter(
        (rate, second) =>
          Math.abs(received[second] - rate) <=
          Math.max(rate * TOLERANCE, slack),
      );
      return `${((100 * good.length) / seconds).toFixed(1)}%`;
    };
    const total = (rates: number[]): number =>
      Math.round(rates.reduce((sum, rate) => sum + rate));
    console.log(
      `| ${profile} | ${Math.round(Math.max(...rps))} | ${within(0)} | ${within(
        1,
      )} | ${total(received)} of ${total(rps)} |`,
    );
  }
  server.disconnect();
}

const [first = '600', ...profiles] = process.argv.slice(2);
if (first === 'serve') serve();
else if (first === 'highest') compareHighestRates(Number(profiles[0] ?? 10));
else
  measure(
    Number(first),
    profiles.length > 0 ? (profiles as RateProfile[]) : RATE_PROFILES,
  );
