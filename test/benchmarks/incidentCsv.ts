import { readIncidentCsv } from '@faultline/connectors';

function fileOf(rows: number): Buffer {
  const lines = Array.from({ length: rows }, (_, index) => {
    const at = new Date(Date.UTC(2026, 0, 1) + index * 60_000).toISOString();
    return `${at},service-${index % 10_000},latency,high,${index}\n`;
  });
  return Buffer.from(
    `timestamp,service,type,severity,request_volume\n${lines.join('')}`,
  );
}

for (const rows of [10_000, 100_000]) {
  const file = fileOf(rows);
  const startedAt = performance.now();
  const { incidents } = readIncidentCsv(file);
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(2);
  console.log(`${incidents.length} of ${rows} rows in ${seconds} s`);
  if (incidents.length !== rows) process.exitCode = 1;
}
