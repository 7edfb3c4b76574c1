import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { requestOf, ROUTES } from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import { experimentWith } from '../__testUtils__/simulation/specOf';
import {
  ChaosBackend,
  ENTITIES,
  entity,
  startChaosBackend,
} from '../__testUtils__/startChaosBackend';

const STRANGER = 'external:stranger';
const NO_SUCH_ID = '00000000-0000-4000-8000-000000000000';
const experiment = experimentWith({ fault: { durationSeconds: 1 } });
const SCHEDULE = {
  name: 'Weekly',
  owner: 'team-a',
  runs: { kind: 'experiment', experiment },
  recurrence: { kind: 'cron', expression: '0 0 29 2 *' },
  timeZone: 'UTC',
};
const BLACKOUT = {
  reason: 'Sales',
  scope: { kind: 'team', owner: 'team-a' },
  window: {
    kind: 'weekly',
    days: ['fri'],
    from: '09:00',
    to: '10:00',
    timeZone: 'UTC',
  },
};

describe('the router', () => {
  let backend: ChaosBackend;
  const ids = { schedule: '', blackout: '', campaign: '' };
  const namesWhere = (hasOwnCheck: boolean) =>
    Object.keys(ROUTES).filter(name => !!ROUTES[name].access === hasOwnCheck);
  const call = (caller, name, ...args) => {
    const { method, path, json } = requestOf(name, args);
    const headers =
      name === 'upload' ? { 'content-type': 'application/octet-stream' } : {};
    return backend.send(caller, path, json, headers, method);
  };

  beforeAll(async () => {
    backend = await startChaosBackend({
      catalog: catalogServiceMock({
        entities: [...ENTITIES, entity('Group', 'team-a', {})],
      }),
      services: [
        mockServices.scheduler.factory({ skipTaskRunOnStartup: true }),
      ],
    });
    await waitFor(
      'the topology',
      async () => (await call('root', 'getRanking')).body.total === 5,
    );
    ids.schedule = (await call('root', 'createSchedule', SCHEDULE)).body.id;
    ids.blackout = (await call('root', 'createBlackout', BLACKOUT)).body.id;
    const source = { kind: 'list', experiments: [experiment] };
    ids.campaign = (await call('root', 'startCampaign', { source })).body.id;
  });
  afterAll(() => backend.stop());

  it.each(namesWhere(false))(
    'refuses %s to one who may not read, before it looks at the input',
    async name => {
      const { method, path } = ROUTES[name];
      const body = method === 'GET' ? undefined : { wrong: true };
      const reply = await backend.send(
        STRANGER,
        `${path}?limit=-1`,
        body,
        {},
        method,
      );
      expect(reply.status).toBe(403);
    },
  );

  // A route that is left to its handler fails here until it has input that reaches the check.
  it.each(namesWhere(true))(
    'has the handler of %s refuse a stranger, and audit it',
    async name => {
      const args = {
        refreshSources: [],
        upload: ['traces', 'a.json'],
        removeUpload: ['traces', 'a.json'],
        startDrill: [{ experiment }],
        startFromFile: [{ file: { target: 'checkout', fault: 'pod-kill' } }],
        startSweep: [{ entityRef: 'checkout' }],
        stopDrill: [NO_SUCH_ID],
        stopAll: [],
        liftStopAll: [],
        releaseLock: [NO_SUCH_ID],
        startSeries: [{ kind: 'dependencies', entityRef: 'checkout' }],
        stopSeries: [NO_SUCH_ID],
        createSchedule: [SCHEDULE],
        changeSchedule: [ids.schedule, { ...SCHEDULE, revision: 0 }],
        removeSchedule: [ids.schedule],
        pauseSchedule: [ids.schedule],
        resumeSchedule: [ids.schedule],
        createBlackout: [BLACKOUT],
        removeBlackout: [ids.blackout],
        pauseCampaign: [ids.campaign],
        resumeCampaign: [ids.campaign],
        stopCampaign: [ids.campaign],
      }[name];
      const before = backend.audited.length;
      expect((await call(STRANGER, name, ...args)).status).toBe(403);
      expect(backend.audited.slice(before)).toContainEqual(
        expect.objectContaining({
          meta: expect.objectContaining({ by: STRANGER }),
          outcome: 'failure',
        }),
      );
    },
  );

  it.each([
    [{}, /^experiment: [^;]*$/],
    [{ entityRef: 'checkout', faultType: 'flood' }, /^faultType: [^;]*$/],
  ])(
    'names only the wrong fields of the kind of start that %j is',
    async (body, message) => {
      const reply = await call('ann', 'startDrill', body);
      expect(reply.status).toBe(400);
      expect(reply.body.error.message).toMatch(message);
    },
  );
});
