import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { readIncidentCsv } from '@faultline/connectors';

const STALL_LIMIT_MS = 100;

function fileOf(rows: number): Buffer {
  const lines = Array.from({ length: rows }, (_, index) => {
    const at = new Date(Date.UTC(2026, 0, 1) + index * 60_000).toISOString();
    return `${at},service-${index % 10_000},latency,high,${index}\n`;
  });
  return Buffer.from(
    `timestamp,service,type,severity,request_volume\n${lines.join('')}`,
  );
}

async function measure(rows: number): Promise<void> {
  const file = fileOf(rows);
  const stalls = monitorEventLoopDelay({ resolution: 1 });
  stalls.enable();
  // The monitor misses a stall before its first tick or after its last.
  await sleep(10);
  const startedAt = performance.now();
  const { incidents } = await readIncidentCsv(file);
  const seconds = (performance.now() - startedAt) / 1000;
  await sleep(10);
  stalls.disable();
  const stallMs = Math.round(stalls.max / 1e6);
  console.log(
    `${incidents.length} of ${rows} rows in ${seconds.toFixed(
      2,
    )} s; longest stall ${stallMs} ms (limit ${STALL_LIMIT_MS})`,
  );
  if (incidents.length !== rows || stallMs > STALL_LIMIT_MS)
    process.exitCode = 1;
}

measure(10_000).then(() => measure(100_000));
