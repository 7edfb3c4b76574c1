// How long the thread that guards drills stalls while the backend imports a large trace file.
import { once } from 'node:events';
import { createReadStream, mkdtempSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { generateOrganisation } from './ranking/generateOrganisation';
import { startBackend } from './ranking/startBackend';
import { writeExport } from './traces/writeExport';

const MAX_P99_MS = 20;

async function send(
  method: string,
  url: string,
  file?: string,
): Promise<string> {
  const call = request(url, { method });
  if (file) createReadStream(file).pipe(call);
  else call.end();
  const [reply] = await once(call, 'response');
  return text(reply);
}

async function measure(
  what: string,
  work: () => Promise<string>,
): Promise<void> {
  const stalls = monitorEventLoopDelay({ resolution: 1 });
  const [began, usage] = [performance.now(), process.threadCpuUsage()];
  stalls.enable();
  const reply = await work();
  stalls.disable();
  if (!reply.includes('60 services')) throw new Error(`${what}: ${reply}`);
  const { user, system } = process.threadCpuUsage(usage);
  const [seconds, busy, p99, longest] = [
    (performance.now() - began) / 1000,
    (user + system) / 1e6,
    stalls.percentile(99) / 1e6,
    stalls.max / 1e6,
  ].map(figure => figure.toFixed(1));
  const missed = Number(p99) >= MAX_P99_MS ? ' MISSED' : '';
  console.log(
    `${what}: ${seconds} s, with ${busy} s of processor time on the guards' thread. Its stalls: p99 ${p99} ms (under ${MAX_P99_MS}${missed}), longest ${longest} ms`,
  );
  if (missed) process.exitCode = 1;
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { megabytes: { type: 'string', default: '1000' } },
  });
  const folder = mkdtempSync(join(tmpdir(), 'faultline-import-'));
  try {
    const path = join(folder, 'export.json');
    writeExport(path, 'jaeger', Number(values.megabytes) * 1e6);
    const { url, stop } = await startBackend(
      generateOrganisation(100, new Date()),
      folder,
      { type: 'file', path },
    );
    await send('GET', `${url}/topology/sources`);
    await measure('A configured file', () =>
      send('POST', `${url}/topology/refresh`),
    );
    await measure('An upload', () =>
      send('PUT', `${url}/topology/uploads/traces/export.json`, path),
    );
    await stop();
  } finally {
    rmSync(folder, { recursive: true });
  }
}

// The test backend never closes its database.
main().then(() => process.exit());
