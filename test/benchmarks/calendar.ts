import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Calendar, WEEKDAYS } from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import { range } from 'lodash';
import { Portal } from '../support/portal';

const OWNER = 'team-orders';
/** A team's limits. */
const [SCHEDULES, BLACKOUTS, DAYS] = [50, 100, 42];
const RUNS = Number(process.argv[2] ?? 5);

async function secondsOf(call: Promise<unknown>): Promise<number> {
  const start = performance.now();
  await call;
  return Math.round(performance.now() - start) / 1000;
}

/** No blackout covers a slot, so each slot is held against all of them. */
async function fillCalendar(portal: Portal): Promise<void> {
  const everyDay = { days: WEEKDAYS, timeZone: 'Europe/Berlin' };
  await waitFor('the catalog', async () => {
    const { total } = await portal.call<{ total: number }>(`/ranking?owner=group:default/${OWNER}`);
    return total > 0;
  });
  for (const index of range(BLACKOUTS))
    await portal.call('/blackouts', {
      reason: `No. ${index}`,
      scope: { kind: 'team', owner: OWNER },
      window: { kind: 'weekly', ...everyDay, from: '04:10', to: '04:20' },
    });
  for (const index of range(SCHEDULES))
    await portal.call('/schedules', {
      name: `No. ${index}`,
      owner: OWNER,
      runs: { kind: 'riskiest-untested', environment: 'idle' },
      recurrence: { kind: 'cron', expression: '40 * * * *' },
      timeZone: everyDay.timeZone,
      workingHours: { days: WEEKDAYS, from: '00:00', to: '23:59' },
    });
}

/** Times one read of a full calendar, and a Stop all that arrives during it. */
async function main(): Promise<void> {
  const portal = await Portal.start({
    config: {
      chaos: {
        environments: { idle: { type: 'hosts', services: [] } },
        schedules: { noticeMinutes: 0 },
      },
    },
  });
  try {
    await fillCalendar(portal);
    const path = `/calendar?owner=${OWNER}&days=${DAYS}&from=${new Date().toISOString()}`;
    // A backend that has stalled for seconds drops the connections that were idle before.
    const stop = (): Promise<unknown> => waitFor('Stop all', () => portal.call('/stop-all', {}));
    const rows = [];
    for (let run = 0; run < RUNS; run++) {
      const reading = portal.call<Calendar>(path);
      const [calendar, stopAll] = await Promise.all([
        secondsOf(reading),
        sleep(30).then(() => secondsOf(stop())),
      ]);
      rows.push({ slots: (await reading).entries.length, calendar, stopAll });
    }
    console.table(rows);
    console.log(`In seconds, at a load average of ${loadavg()[0]}.`);
  } finally {
    await portal.stop();
  }
}

main().catch(error => {
  console.error(error);
  process.exitCode = 1;
});
