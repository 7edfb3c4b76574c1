import assert from 'node:assert/strict';
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  DrillList,
  DrillSummary,
  Experiment,
  Firing,
  FiringList,
  Schedule,
} from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import { chunk, countBy, intersection, merge, range } from 'lodash';
import { POSTGRES_VARIABLE, postgresConfig } from '../support/labPortal';
import { Portal } from '../support/portal';
import { quickDrills } from '../support/quickDrills';
import { startSandbox } from '../support/sandbox';

const SCHEDULES = 1000;
/** Fewer than the schedules, so that slots are both fired and skipped. */
const QUEUE = 800;
const AT_ONCE = 10;
const MINUTE_MS = 60_000;

async function inBatches<T, R>(
  items: T[],
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  for (const batch of chunk(items, AT_ONCE))
    results.push(...(await Promise.all(batch.map(work))));
  return results;
}

/** Half through each replica. */
function createSchedules(
  replicas: Portal[],
  experiment: Experiment,
  { count, slot }: { count: number; slot: Date },
): Promise<Schedule[]> {
  const expression = `${slot.getUTCMinutes()} ${slot.getUTCHours()} * * *`;
  return inBatches(range(count), index =>
    replicas[index % 2].call<Schedule>('/schedules', {
      name: `No. ${index}`,
      owner: 'team-orders',
      runs: { kind: 'experiment', experiment },
      recurrence: { kind: 'cron', expression },
      timeZone: 'UTC',
    }),
  );
}

/** A minute by which all will have been created, judged by creating a few and deleting them. */
async function chooseSlot(
  replicas: Portal[],
  experiment: Experiment,
): Promise<Date> {
  const [count, start] = [40, Date.now()];
  const trials = await createSchedules(replicas, experiment, {
    count,
    slot: new Date(start + 720 * MINUTE_MS),
  });
  const neededMs = ((Date.now() - start) * SCHEDULES * 1.5) / count;
  const [{ url, token }] = replicas;
  await inBatches(trials, ({ id }) =>
    fetch(`${url}/api/chaos/schedules/${id}`, {
      method: 'DELETE',
      headers: { authorization: `Bearer ${token}` },
    }),
  );
  return new Date(Math.ceil((Date.now() + neededMs) / MINUTE_MS) * MINUTE_MS);
}

/** The schedules whose slot a replica says, in its audit log, that it dealt with. */
async function auditedBy(replica: Portal): Promise<string[]> {
  const ids = (await replica.log()).match(
    /(?<=chaos\.schedule-(?:fire|skip).*"scheduleId":")[\w-]+/g,
  );
  return [...new Set(ids)];
}

async function allDrills(portal: Portal): Promise<DrillSummary[]> {
  const drills: DrillSummary[] = [];
  for (;;) {
    const { items } = await portal.call<DrillList>(
      `/drills?limit=100&offset=${drills.length}`,
    );
    if (items.length === 0) return drills;
    drills.push(...items);
  }
}

async function measure(replicas: Portal[], kills: boolean): Promise<void> {
  const [survivor, other] = replicas;
  // Asking both also waits until each accepts its token.
  const [experiment] = await Promise.all(
    replicas.map(replica =>
      replica.offered({
        service: 'cart',
        fault: 'latency',
        dependency: 'cart-store',
      }),
    ),
  );
  const slot = await chooseSlot(replicas, experiment);
  console.error(`Creating ${SCHEDULES} schedules for ${slot.toISOString()}`);
  const schedules = await createSchedules(replicas, experiment, {
    count: SCHEDULES,
    slot,
  });
  assert(
    schedules.every(({ nextAt }) => nextAt === slot.toISOString()),
    'The slot came before all were created. Run it on a quieter machine.',
  );
  await sleep(slot.getTime() - Date.now());

  if (kills) {
    await waitFor(
      'the second replica to be in the thick of it',
      async () => (await auditedBy(other)).length >= SCHEDULES / 10,
      { intervalMs: 500, timeoutMs: 10 * MINUTE_MS },
    );
    await other.kill('SIGKILL');
  }
  const firingsOf = async ({ id }: Schedule): Promise<Firing[]> =>
    (await survivor.call<FiringList>(`/schedules/${id}/firings`)).items;
  // Asking for each schedule all along would slow what is being measured.
  await waitFor(
    'the last slot',
    async () => {
      const audited = (await Promise.all(replicas.map(auditedBy))).flat();
      // A killed replica may have recorded a few that it did not live to audit.
      if (audited.length < SCHEDULES - (kills ? AT_ONCE : 0)) return false;
      const rest = schedules.filter(({ id }) => !audited.includes(id));
      return (await inBatches(rest, firingsOf)).every(({ length }) => length);
    },
    { intervalMs: 1000, timeoutMs: 15 * MINUTE_MS },
  );
  const seconds = (Date.now() - slot.getTime()) / 1000;
  const load = loadavg()[0];

  const firings = await inBatches(schedules, firingsOf);
  for (const each of firings)
    assert.deepEqual(
      each.map(({ at }) => at),
      [slot.toISOString()],
      'A slot was not recorded exactly once',
    );
  assert.deepEqual(
    (await allDrills(survivor)).map(({ id }) => id).sort(),
    firings.flatMap(([{ drill }]) => drill?.id ?? []).sort(),
    'The drills are not those of the fired slots',
  );
  const audited = await Promise.all(replicas.map(auditedBy));
  assert.deepEqual(intersection(...audited), [], 'Both replicas took a slot');

  const outcomes = countBy(firings, ([{ skip }]) => skip?.kind ?? 'fired');
  console.log(
    [
      `${SCHEDULES} schedules due in one minute${
        kills ? ', one replica killed on the way' : ''
      }: each has one record, and each fired one has one drill.`,
      `Outcomes: ${JSON.stringify(outcomes)}.`,
      `The replicas took ${audited.map(({ length }) => length).join(' and ')}.`,
      `The last was dealt with ${seconds.toFixed(
        0,
      )} s after the slot (load average ${load.toFixed(1)}).`,
    ].join('\n'),
  );
}

/** With the argument `kill`, one of the two replicas is killed while it fires. */
async function main(): Promise<void> {
  assert(
    process.env[POSTGRES_VARIABLE],
    `Set ${POSTGRES_VARIABLE} to a PostgreSQL server on which databases may be created.`,
  );
  const sandbox = await startSandbox({
    variant: 'hardened',
    services: ['frontend', 'cart', 'cart-store'],
  });
  const config = merge(quickDrills(sandbox), postgresConfig(), {
    chaos: {
      limits: { queuedDrills: QUEUE },
      schedules: { perTeam: SCHEDULES },
    },
  });
  const replicas: Portal[] = [];
  try {
    replicas.push(await Portal.start({ config }));
    replicas.push(await Portal.start({ config }));
    await measure(replicas, process.argv[2] === 'kill');
  } finally {
    await Promise.all(replicas.map(replica => replica.stop()));
    await sandbox.stop();
  }
}

main().catch(error => {
  console.error(error);
  process.exitCode = 1;
});
