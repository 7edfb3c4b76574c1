// How ranking scales, how long it holds up the backend, and how quickly its pages are served.
import { buildTopology, rankServices } from '@faultline/core';
import { RANKING_MODELS, RankingModel } from '@faultline/plugin-chaos-common';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  generateOrganisation,
  Organisation,
} from './ranking/generateOrganisation';
import { startBackend } from './ranking/startBackend';

const now = new Date();

function report(what: string, value: number, target?: number): void {
  const missed = target !== undefined && !(value <= target);
  const goal = target === undefined ? '' : ` (at most ${target})`;
  console.log(`${what}: ${value.toFixed(1)}${goal}${missed ? ' MISSED' : ''}`);
  if (missed) process.exitCode = 1;
}

async function timed(
  work: () => unknown,
  clock = () => performance.now(),
): Promise<number> {
  const began = clock();
  await work();
  return clock() - began;
}

async function percentile(
  share: number,
  runs: number,
  work: (run: number) => unknown,
  clock?: () => number,
): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++)
    times.push(await timed(() => work(run), clock));
  return times.sort((a, b) => a - b)[Math.floor(share * runs)];
}

/** Leaves out the time given to other processes, so it also means something on a busy machine. */
function cpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** Gives a function that ends the watch, with the longest gap between two turns of the event loop. */
function watchStalls(): () => { wall: number; cpu: number } {
  const longest = { wall: 0, cpu: 0 };
  let last = { wall: performance.now(), cpu: cpuMs() };
  const timer = setInterval(() => {
    const turn = { wall: performance.now(), cpu: cpuMs() };
    longest.wall = Math.max(longest.wall, turn.wall - last.wall);
    longest.cpu = Math.max(longest.cpu, turn.cpu - last.cpu);
    last = turn;
  }, 1);
  return () => {
    clearInterval(timer);
    return longest;
  };
}

function rank(model: RankingModel, organisation: Organisation): void {
  const { entities, observed, incidents } = organisation;
  const map = buildTopology({ entities, observed: [observed] });
  rankServices({ model, map, incidents, now });
}

async function measureScaling(): Promise<void> {
  const times = new Map<RankingModel, number>();
  for (const size of [10_000, 100_000]) {
    const organisation = generateOrganisation(size, now);
    for (const model of RANKING_MODELS) {
      const runs = size > 10_000 ? 3 : 7;
      const ms = await percentile(
        0.5,
        runs,
        () => rank(model, organisation),
        cpuMs,
      );
      const tenth = times.get(model);
      report(
        `${model}, ${size} services, processor ms`,
        ms,
        tenth ? undefined : 5000,
      );
      if (tenth) report(`${model}, times as long as a tenth`, ms / tenth, 12);
      times.set(model, ms);
    }
  }
}

async function measureBackend(url: string): Promise<void> {
  const call = async (path: string, method = 'GET'): Promise<string> => {
    const reply = await fetch(url + path, { method });
    const body = await reply.text();
    if (!reply.ok) throw new Error(`${path}: ${body}`);
    return body;
  };
  const refresh = () => call('/topology/refresh', 'POST');
  const page = (run: number) =>
    call(`/ranking?offset=${run * 25}${run % 3 ? '' : '&search=service-1'}`);
  // Loads the HTTP client, which would otherwise count as a stall.
  await call('/topology/sources');

  const stopWatching = watchStalls();
  report('first import and ranking, ms', await timed(refresh));
  const { total, warnings } = JSON.parse(await call('/ranking'));
  if (total !== 10_000 || warnings.length > 0)
    throw new Error(`${total} services were ranked. ${warnings}`);
  await call('/ranking?model=chaosrank');
  report('ranking page p95, ms', await percentile(0.95, 200, page), 100);
  report(
    'graph p95, ms',
    await percentile(0.95, 50, run =>
      call(`/topology/graph?depth=2&around=service-${9999 - run}`),
    ),
  );
  const [busy] = await Promise.all([percentile(0.95, 100, page), refresh()]);
  report('ranking page p95 during a refresh, ms', busy);
  const stall = stopWatching();
  report('longest stall of the event loop, ms', stall.wall, 100);
  report('longest stall in processor time, ms', stall.cpu);
}

async function main(): Promise<void> {
  const large = generateOrganisation(10_000, now);
  const folder = mkdtempSync(join(tmpdir(), 'faultline-ranking-'));
  const backend = await startBackend(large, folder);
  try {
    await measureBackend(backend.url);
  } finally {
    await backend.stop();
    rmSync(folder, { recursive: true });
  }
  await measureScaling();
}

// The test backend never closes its database.
main().then(() => process.exit());
