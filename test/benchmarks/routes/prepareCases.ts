import {
  Experiment,
  FAULT_TYPES,
  MAX_CAMPAIGN_RUNS,
  RouteArguments,
  RouteName,
  WEEKDAYS,
} from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import { range } from 'lodash';
import { Client } from './Client';
import { APPS, OWNER } from './organisation';

/** The default limits. */
const [SCHEDULES, BLACKOUTS, QUEUED_DRILLS] = [50, 100, 200];
const [entityRef, environment, owner] = [APPS[0], 'test', OWNER];
const REASON = { reason: 'x'.repeat(500) };
const EVERY_DAY = { days: [...WEEKDAYS], timeZone: 'Europe/Berlin' };

const BLACKOUT: RouteArguments<'createBlackout'>[0] = {
  reason: 'Backups',
  scope: { kind: 'team', owner },
  window: { kind: 'weekly', ...EVERY_DAY, from: '04:10', to: '04:20' },
};
/** No blackout covers a slot, so each slot is held against all of them. */
const TIMING: RouteArguments<'getSchedulePreview'>[0] = {
  owner,
  runs: { kind: 'riskiest-untested', environment },
  recurrence: { kind: 'cron', expression: '40 * * * *' },
  timeZone: EVERY_DAY.timeZone,
  workingHours: { days: EVERY_DAY.days, from: '00:00', to: '23:59' },
};
const SCHEDULE = { ...TIMING, name: 'Hourly' };
const MATRIX: RouteArguments<'startCampaign'>[0] = {
  source: {
    kind: 'matrix',
    services: APPS,
    faults: FAULT_TYPES.slice(0, MAX_CAMPAIGN_RUNS / APPS.length),
  },
};

/** The arguments with which to try each route, in order. A route without any is a type error. */
export type Cases = { [Name in RouteName]: RouteArguments<Name>[] };

function experimentOf(durationSeconds: number, requests = 1): Experiment {
  return {
    target: { service: entityRef, dependency: 'payment' },
    fault: { type: 'partition', durationSeconds },
    workload: {
      profile: 'steady',
      rps: 100,
      requests: range(requests).map(index => ({
        service: 'client-0',
        method: 'GET',
        path: `/${index}`.padEnd(2000, 'x'),
        weight: 1,
      })),
    },
    hypothesis: { minSuccessRate: 0.95 },
    blastRadius: {
      environment,
      namespace: 'shop',
      replicas: { count: 1 },
      maxDurationSeconds: 300,
      maxErrorRate: 0.5,
    },
  };
}

async function repeat<T>(times: number, make: () => Promise<T>): Promise<T[]> {
  const made = [];
  while (made.length < times) made.push(await make());
  return made;
}

/** The first drill runs on, so that the others wait behind it. */
export async function fillQueue(client: Client): Promise<void> {
  await repeat(QUEUED_DRILLS, () =>
    client.call('startDrill', { experiment: experimentOf(280) }),
  );
}

export async function untilIdle(client: Client): Promise<void> {
  await waitFor(
    'no drills',
    async () => (await client.call('getDrills', { active: true })).total === 0,
    { timeoutMs: 600_000 },
  );
}

/** Stores what the routes read. Its campaigns are stopped, since their runs would take hours. */
export async function prepareCases(
  client: Client,
  faultSeconds: number,
): Promise<Cases> {
  await client.call('refreshSources');
  const experiment = experimentOf(faultSeconds, 50);
  const { id: drill } = await client.call('startDrill', { experiment });
  await untilIdle(client);
  const { id: finding } = await waitFor('a finding', async () => {
    const { items } = await client.call('getFindings');
    return items.find(each => each.drill);
  });
  const { id: series } = await client.call('startSeries', {
    kind: 'dependencies',
    entityRef,
  });
  await waitFor(
    'its end',
    async () => (await client.call('stopSeries', series)).endedAt,
  );
  const [first, second] = await repeat(2, async () => {
    const { id } = await client.call('startCampaign', MATRIX);
    await waitFor(
      'its end',
      async () => (await client.call('stopCampaign', id)).endedAt,
    );
    return id;
  });
  const [blackout] = await repeat(BLACKOUTS, () =>
    client.call('createBlackout', BLACKOUT),
  );
  const [removed, { id: schedule, revision }] = await repeat(SCHEDULES, () =>
    client.call('createSchedule', SCHEDULE),
  );
  const tomorrow = new Date(Date.now() + 86_400_000).toISOString();
  const plan = {
    source: { kind: 'plan' as const, count: MAX_CAMPAIGN_RUNS, owner },
  };
  const namespaces = ['shop', ...range(9999).map(index => `shop-${index}`)];

  return {
    getSetup: [[]],
    getRanking: [
      [{ limit: 1000 }],
      [{ limit: 1000, model: 'chaosrank', search: '1' }],
    ],
    getServiceRanking: [[{ entityRef: 'web' }]],
    getGraph: [
      [{ limit: 200 }],
      [{ around: 'service-0', depth: 5, limit: 200 }],
    ],
    getTrend: [[{ days: 400 }]],
    getFindingSummaries: [[{}]],
    getServiceSummaries: [[{}]],
    getStanding: [[{ team: OWNER }]],
    getGaps: [[{ limit: 1000 }]],
    getSources: [[]],
    getOffers: [[{ entityRef }]],
    getPreview: [[{ experiment }]],
    getFailureDomains: [[]],
    getOutage: [[{ environment, kind: 'zone', name: 'a' }]],
    correctSignal: [
      [{ service: entityRef, environment, correction: { counter: 'calls' } }],
    ],
    getConstraintsSchema: [[]],
    narrowConstraints: [
      [{ entityRef }, { narrowing: { namespaces }, revision: 0 }],
    ],
    getConstraints: [[{ entityRef }]],
    getCoverage: [[]],
    getPlan: [[{ count: 500 }], [{ count: 500, owner }]],
    propose: [
      [{ entityRef }],
      [{ entityRef, question: 'What if payment is slow? '.repeat(20) }],
    ],
    getCombinedOffers: [[{ entityRef }]],
    getProposals: [[{ entityRef }]],
    getFunnel: [[]],
    startDrill: [[{ experiment }], [{ entityRef }]],
    getLatestSweep: [[{ entityRef }]],
    getSweepOffer: [[{ entityRef }]],
    startSweep: [[{ entityRef }]],
    getDrills: [[{ limit: 200, reaching: 'web' }]],
    getDrill: [[drill]],
    getMarkdownReport: [[drill]],
    getSamples: [[drill]],
    getExport: [[drill]],
    getExperimentFile: [[drill]],
    getExperimentFolder: [[{ entityRef }]],
    startFromFile: [[{ entityRef, overrides: { durationSeconds: 5 } }]],
    stopDrill: [[drill, REASON]],
    getSafety: [[]],
    stopAll: [[REASON]],
    liftStopAll: [[REASON]],
    releaseLock: [[drill, REASON]],
    getFindings: [[{ limit: 200 }]],
    rerunFinding: [[finding]],
    acceptFinding: [[finding, { until: tomorrow.slice(0, 10), ...REASON }]],
    reopenFinding: [[finding]],
    getFixPreview: [[finding]],
    openFix: [[finding, { digest: '' }]],
    chooseFixRerun: [[finding, { rerun: true }]],
    getFindingProof: [[finding]],
    getResilience: [[{ entityRef }]],
    getGate: [[{ entityRef }]],
    startSeries: [
      [{ kind: 'dependencies', entityRef }],
      [{ kind: 'breaking-point', entityRef, faultType: 'latency' }],
    ],
    getSeries: [[]],
    getOneSeries: [[series]],
    stopSeries: [[series, REASON]],
    getSchedules: [[{ limit: 200 }]],
    getSchedule: [[schedule]],
    changeSchedule: [[schedule, { ...SCHEDULE, revision }]],
    pauseSchedule: [[schedule, REASON]],
    resumeSchedule: [[schedule, REASON]],
    removeSchedule: [[removed.id]],
    createSchedule: [[SCHEDULE]],
    getFirings: [[schedule]],
    getSchedulePreview: [[TIMING]],
    getCalendar: [[{ owner, from: tomorrow, days: 42 }]],
    getBlackouts: [[]],
    removeBlackout: [[blackout.id]],
    createBlackout: [[BLACKOUT]],
    getCampaignPreview: [[MATRIX], [plan]],
    startCampaign: [[MATRIX], [plan]],
    getCampaigns: [[{ limit: 50 }]],
    getCampaign: [[first]],
    getCampaignCsv: [[first]],
    getCampaignComparison: [[first, { with: second }]],
    pauseCampaign: [[first, REASON]],
    resumeCampaign: [[first, REASON]],
    stopCampaign: [[first, REASON]],
    refreshSources: [[]],
    upload: [
      ['traces', 'traces.json'],
      ['incidents', 'incidents.csv'],
    ],
    removeUpload: [['traces', 'traces.json']],
  };
}
