import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { BackendLoadDriver } from '@faultline/workload';

const FIRST_RPS = 4000;
const REFINEMENTS = 3;
const WARM_UP_SECONDS = 2;
const TOLERANCE = 0.01;
const REPLY = Buffer.from('HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\nok');
const K6_ENV = { PATH: process.env.PATH, K6_NO_USAGE_REPORT: 'true' };

/** Starts flat load, and gives a way to stop it. */
type Tool = (url: string, rps: number) => Promise<() => Promise<unknown>>;

const faultline: Tool = async (url, rps) => {
  const to = { service: 'local', namespace: 'local', name: 'local' };
  const run = await new BackendLoadDriver(() => url).start(
    {
      drillId: 'highest-rate',
      rps,
      timeoutMs: 5000,
      deadline: new Date(Date.now() + 120_000).toISOString(),
      requests: [{ to, method: 'GET', path: '/', weight: 1 }],
    },
    new AbortController().signal,
  );
  return run.stop;
};

/** At its own pace and at its cheapest: no relay, output, summary or bodies. */
const k6: Tool = async (url, rate) => {
  const flags = ['--quiet', '--address=', '--no-summary', '--no-thresholds'];
  const child = spawn('k6', ['run', ...flags, '-'], {
    env: K6_ENV,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const flat = {
    executor: 'constant-arrival-rate',
    rate,
    duration: '120s',
    preAllocatedVUs: 500,
  };
  child.stdin.end(`import http from 'k6/http';
    export const options = ${JSON.stringify({
      discardResponseBodies: true,
      scenarios: { flat },
    })};
    export default () => void http.get('${url}');`);
  const closed = once(child, 'close');
  return () => {
    child.kill('SIGKILL');
    return closed;
  };
};

/** The share of the planned requests that arrive. The server does not parse HTTP, so that it is not the limit. */
async function shareSent(
  tool: Tool,
  rps: number,
  seconds: number,
): Promise<number> {
  let arrived = 0;
  const server = createServer({ noDelay: true }, socket =>
    socket
      .on('error', () => {})
      .on('data', () => {
        arrived++;
        socket.write(REPLY);
      }),
  );
  await once(
    server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }),
    'listening',
  );
  const connected = once(server, 'connection', {
    signal: AbortSignal.timeout(30_000),
  });
  const stop = await tool(
    `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    rps,
  );
  try {
    await connected;
    await sleep(WARM_UP_SECONDS * 1000);
    const [before, start] = [arrived, performance.now()];
    await sleep(seconds * 1000);
    return (1000 * (arrived - before)) / (performance.now() - start) / rps;
  } finally {
    await stop();
    server.close();
  }
}

/** Doubles each tool's rate until it misses by over 1%, and then halves the gap. The tools take turns. */
export async function compareHighestRates(seconds: number): Promise<void> {
  const version = spawnSync('k6', ['version'], { env: K6_ENV })
    .stdout?.toString()
    .split(' (')[0];
  if (!version)
    throw new Error(
      'It needs k6: export PATH="$(test/tools/install-k6):$PATH"',
    );
  const searches = Object.entries({ Faultline: faultline, [version]: k6 }).map(
    ([name, tool]) => ({
      name,
      tool,
      held: 0,
      missed: Infinity,
      triesLeft: REFINEMENTS + 1,
    }),
  );
  while (searches.some(search => search.triesLeft > 0))
    for (const search of searches.filter(each => each.triesLeft > 0)) {
      const { name, tool, held, missed } = search;
      const rps =
        missed === Infinity ? 2 * held || FIRST_RPS : (held + missed) / 2;
      const share = await shareSent(tool, rps, seconds);
      console.error(`${name} at ${rps} a second: ${(100 * share).toFixed(1)}%`);
      search[Math.abs(share - 1) <= TOLERANCE ? 'held' : 'missed'] = rps;
      if (search.missed < Infinity) search.triesLeft--;
    }
  console.log(
    '| Generator | Highest rate within 1% | Lowest that missed |\n| --- | --- | --- |',
  );
  for (const { name, held, missed } of searches)
    console.log(`| ${name} | ${held} | ${missed} |`);
}
