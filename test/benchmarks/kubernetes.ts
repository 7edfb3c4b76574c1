// What finding workloads and sending load from a Job cost, on the full lab.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { readVariant } from '@faultline/example-shop';
import { KubernetesEnvironment } from '@faultline/plugin-chaos-backend-module-kubernetes';
import { runCommand } from '../lab/programs';
import { readLabStatus } from '../lab/readLabStatus';
import { labEnvironment } from '../support/lab';

const signal = AbortSignal.timeout(300_000);

function summary(milliseconds: number[]): string {
  const sorted = milliseconds.map(Math.round).sort((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(
    -1,
  )} ms of ${sorted.length}`;
}

async function measureFinding(
  environment: KubernetesEnvironment,
): Promise<void> {
  const services = readVariant({ variant: 'weak' }).map(({ name }) => ({
    id: name,
    annotations: {},
  }));
  const times: number[] = [];
  for (let round = 0; round < 20; round++) {
    const startedAt = performance.now();
    await Promise.all(
      services.map(service => environment.find(service, signal)),
    );
    times.push(performance.now() - startedAt);
    await sleep(1000);
  }
  console.log(`Finding all ${services.length} services: ${summary(times)}`);
}

async function measureLoad({ load }: KubernetesEnvironment): Promise<void> {
  const [starts, delays]: number[][] = [[], []];
  for (let round = 0; round < 5; round++) {
    const startedAt = Date.now();
    const to = { service: 'frontend', namespace: 'shop', name: 'frontend' };
    const run = await load.start(
      {
        drillId: randomUUID(),
        rps: 20,
        timeoutMs: 2000,
        deadline: new Date(startedAt + 60_000).toISOString(),
        requests: [{ to, method: 'GET', path: '/cart', weight: 1 }],
      },
      signal,
    );
    starts.push(Date.now() - startedAt);
    run.takeTicks();
    for (const end = Date.now() + 5000; Date.now() < end; await sleep(5))
      delays.push(...run.takeTicks().map(({ at }) => Date.now() - at));
    await run.stop();
  }
  console.log(
    `From starting the load Job to its first tick: ${summary(starts)}`,
  );
  console.log(
    `A tick's way to the backend, beyond the fastest one's: ${summary(delays)}`,
  );
}

runCommand(async () => {
  if (readLabStatus()?.bare !== false)
    throw new Error('This needs the full lab. Run: npm run lab:up');
  const environment = await labEnvironment(['shop']);
  await measureFinding(environment);
  await measureLoad(environment);
});
