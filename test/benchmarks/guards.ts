// How promptly guards act while the backend imports a large trace file and sends heavy load.
// Options: --megabytes N, --rps N and --drills N.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Experiment } from '@faultline/plugin-chaos-common';
import { freePort, waitFor } from '@faultline/test-support';
import { entity, startOwnPortal, TEAM } from '../support/ownPortal';
import { HookedService } from './guards/HookedService';
import { writeExport } from './traces/writeExport';

const TARGETS = { stallMs: 20, removalMs: 1000 };

/** Loaded into the backend. Each request to it gives the main thread's stalls since the last. */
const stallReporter = (port: number): string => `
  if (require('node:worker_threads').isMainThread && process.argv.includes('--config')) {
    const stalls = require('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 });
    stalls.enable();
    require('node:http').createServer((_, response) => {
      response.end(JSON.stringify([stalls.percentile(99) / 1e6, stalls.max / 1e6]));
      stalls.reset();
    }).listen(${port}, '127.0.0.1').unref();
  }`;

function failingAt(rps: number): Experiment {
  return {
    target: { service: 'web' },
    fault: { type: 'application', name: 'fail', durationSeconds: 20 },
    workload: {
      profile: 'steady',
      rps,
      requests: [{ service: 'web', method: 'GET', path: '/', weight: 1 }],
    },
    hypothesis: { minSuccessRate: 0.99 },
    blastRadius: {
      environment: 'staging',
      namespace: 'hosts',
      replicas: 'all',
      maxDurationSeconds: 40,
      maxErrorRate: 0.5,
    },
  };
}

async function main(folder: string): Promise<void> {
  const { values } = parseArgs({
    options: {
      megabytes: { type: 'string', default: '1000' },
      rps: { type: 'string', default: '2000' },
      drills: { type: 'string', default: '10' },
    },
  });
  const [path, reporter] = ['export.json', 'stalls.cjs'].map(name =>
    join(folder, name),
  );
  writeExport(path, 'jaeger', Number(values.megabytes) * 1e6);
  const port = await freePort();
  writeFileSync(reporter, stallReporter(port));
  process.env.NODE_OPTIONS = `--require ${reporter}`;
  const stalls = async (): Promise<number[]> =>
    (await fetch(`http://127.0.0.1:${port}`)).json();

  const service = new HookedService();
  await service.start();
  const { portal, stop } = await startOwnPortal({
    entities: [entity('Component', 'web', { type: 'service' })],
    constraints: {
      workloads: { maxRps: Number(values.rps) },
      blastRadius: { replicas: 'all' },
    },
    environment: {
      type: 'hosts',
      services: [{ service: 'web', owner: TEAM, url: service.url }],
      signals: { type: 'metrics' },
      runners: {
        hook: { endpoints: [{ service: 'web', url: `${service.url}/chaos` }] },
      },
    },
    chaos: {
      traces: { own: { type: 'file', path } },
      drills: {
        baseline: { seconds: 5 },
        recovery: { holdSeconds: 1, maxSeconds: 10 },
      },
    },
  });
  const experiment = failingAt(Number(values.rps));
  const run = { isOver: false, imports: 0 };
  try {
    await waitFor(
      'the catalog',
      () => portal.call('/previews', { experiment }),
      { intervalMs: 1000, timeoutMs: 300_000 },
    );
    const importing = (async () => {
      for (; !run.isOver; run.imports++)
        await portal.call('/topology/refresh', {});
    })();
    await stalls();
    const removals: number[] = [];
    for (let drill = 0; drill < Number(values.drills); drill++) {
      const { stopReason, baseline, summary } = await portal.run(experiment);
      if (stopReason?.rule !== 'error-budget')
        console.log(`Not stopped by its error budget: ${summary}`);
      else removals.push(service.removedAt - Date.parse(stopReason.sample!.at));
      console.log(
        `Drill ${drill + 1}: ${baseline?.users?.requestRate.toFixed(
          0,
        )} requests a second, with a p99 of ${baseline?.users?.p99Ms} ms.`,
      );
    }
    const [p99, longest] = await stalls();
    run.isOver = true;
    await importing;
    const p95 = removals.toSorted((a, b) => a - b)[
      Math.ceil(0.95 * removals.length) - 1
    ];
    console.log(
      `Beside ${run.imports} imports, the guards' thread stalled ${p99.toFixed(
        1,
      )} ms at p99 (under ${TARGETS.stallMs}), and ${longest.toFixed(
        0,
      )} ms at most.\n` +
        `From a breaching sample to the fault's removal: ${p95} ms at p95 of ${removals.length} (within ${TARGETS.removalMs}).`,
    );
    const isMet =
      p99 < TARGETS.stallMs &&
      p95 <= TARGETS.removalMs &&
      removals.length === Number(values.drills);
    process.exitCode = isMet ? 0 : 1;
  } finally {
    await stop();
  }
}

const scratch = mkdtempSync(join(tmpdir(), 'faultline-guards-'));
main(scratch)
  .catch(error => {
    console.error(error);
    process.exitCode = 1;
  })
  .finally(() => {
    rmSync(scratch, { recursive: true });
    process.exit();
  });
