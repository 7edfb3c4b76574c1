// What the sandbox costs. Linux only, since it reads /proc.
import { SandboxStatus } from '@faultline/plugin-chaos-backend-module-sandbox/supervisor';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startSandbox } from '../support/sandbox';

const WINDOW_SECONDS = 10;
const RPS = 20;
const PATHS = ['/', '/cart', '/checkout', '/assistant?question=mug'];

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const proc = (pid: number, file: string) =>
  readFileSync(`/proc/${pid}/${file}`, 'utf8');

/** In hundredths of a second. */
const cpuTime = (pid: number) =>
  sum(proc(pid, 'stat').split(') ')[1].split(' ').slice(11, 13).map(Number));
const mebibytes = (pid: number) =>
  Number(/^Pss:\s+(\d+)/m.exec(proc(pid, 'smaps_rollup'))![1]) / 1024;

async function measure(variant: string): Promise<object> {
  const began = performance.now();
  const sandbox = await startSandbox({ variant });
  const startSeconds = (performance.now() - began) / 1000;
  const { url, token } = sandbox.environmentConfig;
  const reply = await fetch(`${url}/services`, {
    headers: { authorization: `Bearer ${token}` },
  });
  const { services } = (await reply.json()) as SandboxStatus;
  const pids = [
    sandbox.pid,
    ...services.flatMap(({ replicas }) => replicas.map(({ pid }) => pid!)),
  ];

  async function percentOfCore(work: () => Promise<unknown>) {
    const before = sum(pids.map(cpuTime));
    await work();
    return (sum(pids.map(cpuTime)) - before) / WINDOW_SECONDS;
  }
  const load = () =>
    Promise.all(
      Array.from({ length: RPS * WINDOW_SECONDS }, async (_, index) => {
        await sleep((index * 1000) / RPS);
        await (await fetch(sandbox.url + PATHS[index % PATHS.length])).text();
      }),
    );

  await load();
  const result = {
    variant,
    processes: pids.length,
    startSeconds: Number(startSeconds.toFixed(1)),
    loadedPercentOfCore: await percentOfCore(load),
    idlePercentOfCore: await percentOfCore(() => sleep(WINDOW_SECONDS * 1000)),
    mebibytes: Math.round(sum(pids.map(mebibytes))),
  };
  await sandbox.stop();
  return result;
}

async function main(): Promise<void> {
  for (const variant of ['weak', 'hardened'])
    process.stdout.write(`${JSON.stringify(await measure(variant))}\n`);
}

main();
