// Times what Tech Insights reads of a large catalog.
// Arguments: services (10000), and the share of them with a fresh pass (1).
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { DrillEvidence, ServiceSummary } from '@faultline/plugin-chaos-common';
import { readPages } from '@faultline/plugin-chaos-node';
import createKnex from 'knex';
import { addressOf } from './routes/addressOf';
import { Client } from './routes/Client';

const [size = 10_000, share = 1] = process.argv.slice(2).map(Number);

async function timed<Result>(what: string, work: () => Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await work();
  console.log(`${what}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
  return result;
}

async function readSummaries(client: Client): Promise<ServiceSummary[]> {
  const all: ServiceSummary[] = [];
  for await (const each of readPages(page => client.call('getServiceSummaries', page)))
    all.push(each);
  return all;
}

/** Stores a pass for each service, with no drill behind it. */
async function storePasses(folder: string, services: string[]): Promise<void> {
  const knex = createKnex({
    client: 'better-sqlite3',
    connection: { filename: join(folder, 'chaos.sqlite') },
    useNullAsDefault: true,
  });
  const at = new Date().toISOString();
  const rows = services.map(service => {
    const pass: DrillEvidence = {
      drillId: 'generated',
      service,
      environment: 'test',
      faultType: 'latency',
      allReplicas: true,
      hypothesisHeld: true,
      revision: 'v1',
      at,
    };
    return {
      drill_id: pass.drillId,
      service,
      environment: pass.environment,
      ended_at: at,
      evidence: JSON.stringify([pass]),
    };
  });
  await knex.raw('pragma foreign_keys = off');
  await knex.batchInsert('sweep_evidence', rows, 400);
  await knex.destroy();
}

async function measure(client: Client, folder: string): Promise<void> {
  await client.call('refreshSources');
  const services = await timed('Facts, with no pass', () => readSummaries(client));
  await storePasses(
    folder,
    services
      .slice(0, services.length * share)
      .map(({ entityRef }) => entityRef.split('/')[1]),
  );
  const facts = await timed('Facts, with the passes', () => readSummaries(client));
  const open = facts.filter(({ gatePassed }) => gatePassed).length;
  console.log(
    `${open} of ${facts.length} gates are open. The load average is ${loadavg()[0]}.`,
  );
}

async function main(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'faultline-summaries-'));
  const backend = fork(require.resolve('./routes/serve'), [folder, `${size}`]);
  const exited = once(backend, 'exit');
  try {
    await measure(new Client(await addressOf(backend)), folder);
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
