import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import {
  DrillExport,
  DrillReport,
  Experiment,
  RATE_PROFILES,
} from '@faultline/plugin-chaos-common';
import { LocalServer, serve } from '@faultline/test-support';
import { merge } from 'lodash';
import { runCommand } from '../lab/programs';
import { labAppConfig, labUrls } from '../support/lab';
import { OfferQuery, Portal } from '../support/portal';

const FAULT_SECONDS = 12;
/** A busy machine can spoil a baseline, and a drill may turn out to hurt nobody. Neither counts. */
const SPARE_RUNS = 10;
const CALM_TARGETS = ['checkout', 'product-catalog', 'frontend'];

/** On the weak shop, each of these reaches users. */
const HARMFUL: OfferQuery[] = [
  { service: 'checkout', dependency: 'payment', fault: 'partition' },
  { service: 'product-catalog', fault: 'http-error' },
  { service: 'cart', dependency: 'cart-store', fault: 'latency' },
  { service: 'recommendation', fault: 'pod-failure' },
  { service: 'currency', fault: 'latency' },
  { service: 'payment', fault: 'http-error' },
  { service: 'frontend', dependency: 'cart', fault: 'connection-timeout' },
];

/** A hook that accepts a fault and does nothing, so that a whole drill runs without one. */
function serveIdleHook(): Promise<LocalServer> {
  const active = new Map<string, object>();
  return serve(async (request, response) => {
    const id = request.url!.split('/').at(-1)!;
    if (request.method === 'DELETE') active.delete(id);
    if (request.method === 'PUT') {
      const { name, ttlSeconds } = (await json(request)) as {
        name: string;
        ttlSeconds: number;
      };
      active.set(id, {
        id,
        name,
        expiresAt: new Date(Date.now() + ttlSeconds * 1000),
      });
    }
    response.end(
      JSON.stringify({ supported: ['nothing'], active: [...active.values()] }),
    );
  });
}

function underWorkload(experiment: Experiment, run: number): Experiment {
  return merge({}, experiment, {
    fault: { durationSeconds: FAULT_SECONDS },
    workload: { profile: RATE_PROFILES[run % RATE_PROFILES.length], seed: run },
  });
}

async function calmRun(portal: Portal, run: number): Promise<Experiment> {
  const service = CALM_TARGETS[run % CALM_TARGETS.length];
  const offered = await portal.offered({
    service,
    fault: 'latency',
    environment: 'lab-hardened',
  });
  const fault = {
    type: 'application',
    name: 'nothing',
    durationSeconds: FAULT_SECONDS,
  } as const;
  return underWorkload(
    {
      ...offered,
      fault,
      runner: 'hook',
      blastRadius: { ...offered.blastRadius, replicas: 'all' },
    },
    run,
  );
}

async function harmfulRun(portal: Portal, run: number): Promise<Experiment> {
  const query = HARMFUL[run % HARMFUL.length];
  const offered = await portal.offered({ ...query, environment: 'lab' });
  const stronger = query.fault === 'latency' && { fault: { latencyMs: 1200 } };
  return underWorkload(
    merge(offered, { blastRadius: { replicas: 'all' } }, stronger),
    run,
  );
}

function describe({
  title,
  experiment,
  verdict,
  summary,
  diagnosis,
  notes,
}: DrillReport): string {
  if (!diagnosis?.detection)
    return `${title}: not counted. ${summary} ${notes.join(' ')}`;
  const { detection, rootCause, alerts } = diagnosis;
  return [
    `${title}, ${experiment.workload.profile}: ${verdict}`,
    `detected after ${detection.seconds ?? '-'} s`,
    `${detection.falseAlarms} earlier alarms`,
    `first suspect ${rootCause?.ranking[0]?.service ?? '-'}`,
    `alerts ${alerts?.verdict}`,
    ...notes,
  ].join('; ');
}

async function keep(
  portal: Portal,
  report: DrillReport,
  folder: string,
): Promise<void> {
  const { files } = await portal.call<DrillExport>(
    `/drills/${report.id}/export`,
  );
  await mkdir(folder, { recursive: true });
  for (const [name, text] of Object.entries({
    ...files,
    'report.json': JSON.stringify(report),
  }))
    await writeFile(join(folder, name), text);
}

function printFigures(calm: DrillReport[], harmful: DrillReport[]): void {
  const quiet = calm.filter(
    ({ diagnosis }) =>
      !diagnosis!.detection!.detectedAt && !diagnosis!.detection!.falseAlarms,
  );
  const times = harmful
    .flatMap(({ diagnosis }) => diagnosis!.detection!.seconds ?? [])
    .sort((a, b) => a - b);
  const found = harmful.filter(
    ({ diagnosis }) => diagnosis!.rootCause!.pointedAtTarget,
  );
  console.log(
    `\nFault-free runs without a detection: ${quiet.length} of ${calm.length}`,
  );
  console.log(
    `Drills that hurt users and were detected: ${times.length} of ${harmful.length}`,
  );
  console.log(
    `Time to detect: median ${times[times.length >> 1]} s, longest ${times.at(
      -1,
    )} s`,
  );
  console.log(`Target ranked first: ${found.length} of ${harmful.length}`);
}

runCommand(async () => {
  const { values } = parseArgs({
    options: {
      runs: { type: 'string', default: '20' },
      'calm-runs': { type: 'string', default: '20' },
      seed: { type: 'string', default: '0' },
      keep: { type: 'string' },
    },
  });
  const seed = Number(values.seed);
  const hook = await serveIdleHook();
  const endpoints = CALM_TARGETS.map(service => ({
    service,
    url: hook.url,
    sharedState: true,
  }));
  const config = merge(labAppConfig(labUrls()), {
    chaos: {
      environments: { 'lab-hardened': { runners: { hook: { endpoints } } } },
      drills: {
        baseline: { seconds: 10 },
        recovery: { holdSeconds: 1, maxSeconds: 20 },
      },
    },
  });
  const portal = await Portal.start({ config });
  const collect = async (
    name: string,
    runs: number,
    plan: typeof calmRun,
    counts: (report: DrillReport) => boolean,
  ): Promise<DrillReport[]> => {
    const reports: DrillReport[] = [];
    for (let run = 0; reports.length < runs && run < runs + SPARE_RUNS; run++) {
      const report = await portal.run(await plan(portal, seed + run));
      console.log(`${name} ${run}: ${describe(report)}`);
      if (!report.diagnosis?.detection) continue;
      if (values.keep)
        await keep(portal, report, join(values.keep, `${name}-${run}`));
      if (counts(report)) reports.push(report);
    }
    return reports;
  };
  try {
    const [calm, harmful] = await Promise.all([
      collect('calm', Number(values['calm-runs']), calmRun, () => true),
      collect(
        'harmful',
        Number(values.runs),
        harmfulRun,
        ({ diagnosis }) => diagnosis!.alerts!.harmSeconds > 0,
      ),
    ]);
    printFigures(calm, harmful);
  } finally {
    await portal.stop();
    await hook.close();
  }
});
