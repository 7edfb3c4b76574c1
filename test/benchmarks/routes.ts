// Tries every route at its limits, and times Stop all beside each.
// Arguments: services (10000), megabytes of traces to upload (1000), seconds of the stored drill (60),
// and a pattern for the names of the routes to try.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatIncidentCsv } from '@faultline/connectors';
import { RouteArguments, RouteName } from '@faultline/plugin-chaos-common';
import { generateOrganisation } from './ranking/generateOrganisation';
import { addressOf } from './routes/addressOf';
import { Client } from './routes/Client';
import { fillQueue, prepareCases, untilIdle } from './routes/prepareCases';
import { writeExport } from './traces/writeExport';

const TARGET_SECONDS = 0.25;
const PROBE_GAP_MS = 10;
const [services = 10_000, megabytes = 1000, faultSeconds = 60] = process.argv
  .slice(2)
  .map(Number);
const only = new RegExp(process.argv[5] ?? '');

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start) / 1000;
}

function report(what: string, stopAll: number): void {
  const isMissed = stopAll > TARGET_SECONDS;
  console.log(
    `${stopAll.toFixed(3)} ${isMissed ? 'MISSED' : '      '} ${what}`,
  );
  if (isMissed) process.exitCode = 1;
}

/** Stop all is sent again and again until the route has answered, so what a route starts is refused or stopped. */
async function measure(
  client: Client,
  name: RouteName,
  args: unknown[],
  file?: Blob,
): Promise<void> {
  await client.call('liftStopAll');
  let outcome = '';
  let isAnswered = false;
  const answering = secondsOf(async () => {
    const reply = await client.send(
      name,
      args as RouteArguments<RouteName>,
      file,
    );
    const body = Buffer.from(await reply.arrayBuffer());
    outcome = reply.ok
      ? `${Math.ceil(body.length / 1000)} kB`
      : `${reply.status} ${JSON.parse(`${body}`).error.message.slice(0, 70)}`;
    if (reply.status === 400 || reply.status >= 500) process.exitCode = 1;
  }).finally(() => (isAnswered = true));
  let slowest = 0;
  do {
    await sleep(PROBE_GAP_MS);
    slowest = Math.max(slowest, await secondsOf(() => client.call('stopAll')));
  } while (!isAnswered);
  const seconds = await answering;
  report(`${name}: ${seconds} s, ${outcome}`, slowest);
  await untilIdle(client);
}

async function measureAll(client: Client, folder: string): Promise<void> {
  writeExport(join(folder, 'traces.json'), 'otlp', megabytes * 1e6);
  // Ten for each service: at the defaults, the 500,000 rows that a file may have.
  const { incidents } = generateOrganisation(services * 5, new Date());
  writeFileSync(join(folder, 'incidents.csv'), formatIncidentCsv(incidents));
  const cases = await prepareCases(client, faultSeconds);

  console.log('The slowest Stop all beside each route, in seconds:');
  await measure(client, 'stopAll', []);
  if (only.test('stopAll')) {
    await client.call('liftStopAll');
    await fillQueue(client);
    report('with a full queue', await secondsOf(() => client.call('stopAll')));
    await untilIdle(client);
  }
  for (const [name, tries] of Object.entries(cases))
    for (const args of only.test(name) ? tries : [])
      await measure(
        client,
        name as RouteName,
        args,
        name === 'upload'
          ? await openAsBlob(join(folder, `${args[1]}`))
          : undefined,
      );
  console.log(
    `With ${services} services, at a load average of ${loadavg()[0]}.`,
  );
}

async function main(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'faultline-routes-'));
  const backend = fork(require.resolve('./routes/serve'), [
    mkdtempSync(join(folder, 'backend-')),
    `${services}`,
  ]);
  const exited = once(backend, 'exit');
  try {
    const url = await addressOf(backend);
    await measureAll(new Client(url), folder);
  } finally {
    if (backend.connected) backend.disconnect();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  }
}

main().catch(error => {
  console.error(error);
  process.exitCode = 1;
});
