// How long the Kubernetes runner takes to inject and remove each fault, and what callers see, on the lab.
import { setTimeout as sleep } from 'node:timers/promises';
import { FaultRequest } from '@faultline/plugin-chaos-node';
import { waitForStatus } from '@faultline/plugin-chaos-node/testUtils';
import { Bench, Call, soon, Subject } from '../cluster/kubernetesRunner/Bench';
import { runCommand } from '../lab/programs';
import { readLabStatus } from '../lab/readLabStatus';
import { deleteScratchNamespace } from '../support/lab';

const ROUNDS = 3;
const CALL_INTERVAL_MS = 50;
const PHASE_MS = 2000;
const EDGE_FAULTS = [
  { type: 'latency', latencyMs: 200 },
  { type: 'packet-loss', lossPercent: 20 },
  { type: 'partition' },
  { type: 'connection-timeout' },
  { type: 'dns-failure' },
  { type: 'http-error', percent: 30 },
];
const SERVICE_FAULTS = [
  { type: 'pod-failure' },
  { type: 'cpu-stress', cores: 4, loadPercent: 100 },
  { type: 'memory-pressure' },
  { type: 'disk-fill' },
];

function quantile(values: number[], share: number): number {
  return Math.round(
    [...values].sort((a, b) => a - b)[Math.ceil(values.length * share) - 1],
  );
}

function describeCalls(calls: Call[]): string {
  const times = calls.map(({ ms }) => ms);
  return `${quantile(times, 0.5)} / ${quantile(times, 0.95)} ms, ${
    calls.filter(({ status }) => status !== 200).length
  } of ${calls.length} failed`;
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Calls go on through the whole round, so that those lost as a fault begins or ends are counted. */
async function measure(
  bench: Bench,
  request: () => FaultRequest,
  call: () => Promise<Call>,
): Promise<string> {
  const calls: Record<string, Promise<Call>[]> = {
    changing: [],
    during: [],
    after: [],
  };
  const [injections, removals]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const { state } = await bench.runner.prepare(request(), soon());
    let phase = 'changing';
    const traffic = setInterval(
      () => calls[phase].push(call()),
      CALL_INTERVAL_MS,
    );
    try {
      injections.push(
        await timed(() =>
          bench.runner
            .inject(state, soon())
            .then(() => waitForStatus(bench.runner, state, 'active')),
        ),
      );
      phase = 'during';
      await sleep(PHASE_MS);
      phase = 'changing';
      removals.push(
        await timed(() =>
          bench.runner
            .remove(state, soon())
            .then(() => waitForStatus(bench.runner, state, 'absent')),
        ),
      );
      phase = 'after';
      await sleep(PHASE_MS);
    } finally {
      clearInterval(traffic);
    }
  }
  const [changing, during, after] = await Promise.all(
    Object.values(calls).map(async phase =>
      describeCalls(await Promise.all(phase)),
    ),
  );
  return `inject ${quantile(injections, 0.5)} ms; remove ${quantile(
    removals,
    0.5,
  )} ms, worst ${quantile(
    removals,
    1,
  )}; during: ${during}; after: ${after}; changing: ${changing}`;
}

runCommand(async () => {
  if (!readLabStatus())
    throw new Error('No lab is up. Run: npm run lab:up -- --bare');
  const bench = await Bench.create();
  try {
    const [caller, store] = await Promise.all([
      bench.deploy('caller'),
      bench.deploy('store'),
    ]);
    const storePod = `http://${
      (await bench.pods(store))[0].status!.podIP
    }:8080`;
    const run = async (
      fault: { type: string },
      url: string,
      target: Subject,
      dependency?: Subject,
    ): Promise<void> => {
      const figures = await measure(
        bench,
        () => bench.request(target, fault, { dependency }),
        () => bench.call(caller, url, { timeoutMs: 500 }),
      );
      console.log(`${fault.type}: ${figures}`);
    };
    console.log(
      'Calls: median / p95, at 20 a second, with a timeout of 500 ms.',
    );
    for (const fault of EDGE_FAULTS)
      await run(fault, 'http://store', caller, store);
    for (const fault of SERVICE_FAULTS) await run(fault, storePod, store);
  } finally {
    await deleteScratchNamespace(bench.namespace);
  }
});
