import { Campaign, CampaignPreview } from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import { Knex } from 'knex';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import { experimentWith } from '../__testUtils__/simulation/specOf';
import {
  ChaosBackend,
  startChaosBackend,
} from '../__testUtils__/startChaosBackend';

let backend: ChaosBackend;

const brief = experimentWith({
  fault: { type: 'partition', durationSeconds: 1 },
});
const listOf = (...experiments: object[]) => ({
  source: { kind: 'list', experiments },
});
const matrix = (changes: object = {}) => ({
  source: {
    kind: 'matrix',
    faults: ['latency', 'partition'],
    services: ['checkout', 'web'],
    ...changes,
  },
});
const start = async (request: object): Promise<Campaign> => {
  const { status, body } = await backend.send('ann', '/campaigns', request);
  expect([status, body.error?.message]).toEqual([201, undefined]);
  return body;
};
const act = (caller: string, id: string, action: string) =>
  backend.send(caller, `/campaigns/${id}/${action}`, {});
const until = (id: string, state: Campaign['state']): Promise<Campaign> =>
  waitFor(`the campaign to be ${state}`, async () => {
    const { body } = await backend.send('bob', `/campaigns/${id}`);
    if (body.state !== state)
      throw new Error(`It is ${body.state}. ${body.status}`);
    return body;
  });

describe('campaigns', () => {
  beforeAll(async () => {
    backend = await startChaosBackend();
  });
  afterAll(() => backend.stop());

  const preview = async (
    caller: string,
    request: object,
  ): Promise<CampaignPreview> =>
    (await backend.send(caller, '/campaign-previews', request)).body;

  it('expand a matrix round by round, and say what they leave out', async () => {
    const request = matrix({
      faults: ['latency', 'disk-fill', 'latency'],
      services: ['checkout', 'web', 'component:default/web'],
      workloads: ['steady', 'spike'],
      repeats: 2,
    });
    const { runs, skipped, forbidden, title } = await preview('ann', request);
    const round = [
      'checkout steady',
      'web steady',
      'checkout spike',
      'web spike',
    ];
    expect(
      runs.map(
        ({ experiment }) =>
          `${experiment.target.service} ${experiment.workload.profile}`,
      ),
    ).toEqual([...round, ...round]);
    expect([title, forbidden]).toEqual([
      '2 faults × 2 services × 2 workloads × 2 repeats',
      undefined,
    ]);
    expect(skipped).toEqual(
      ['checkout', 'web'].map(service => ({
        service,
        reason: expect.stringContaining('disk-fill is not offered'),
      })),
    );
    expect(await preview('bob', request)).toMatchObject({
      runs,
      forbidden: expect.stringContaining('team-a'),
    });
  });

  it("take the planner's plan", async () => {
    const { body: plan } = await backend.send(
      'ann',
      '/plan?count=6&seed=3&owner=team-a',
    );
    const { runs } = await preview('ann', {
      source: { kind: 'plan', count: 6, seed: 3, owner: 'team-a' },
    });
    expect(runs).toMatchObject(
      plan.items.map(({ experiment }: { experiment: object }) => ({
        experiment,
      })),
    );
    expect(runs).toHaveLength(6);
  });

  it.each([
    ['bob', matrix(), 403, 'Only members of group:default/team-a'],
    [
      'ann',
      listOf(brief, { ...brief, target: { service: 'stray' } }),
      403,
      'stray has no owner',
    ],
    [
      'ann',
      matrix({ workloads: ['steady', 'spike', 'sawtooth'], repeats: 30 }),
      400,
      'are 360 runs, and a campaign can have 250',
    ],
    ['ann', matrix({ faults: [] }), 400, 'source.faults'],
    ['ann', matrix({ services: ['nobody'] }), 404, 'component:default/nobody'],
    [
      'ann',
      matrix({ faults: ['disk-fill'] }),
      400,
      'Nothing in this campaign can be run. checkout: disk-fill',
    ],
    [
      'ann',
      listOf(brief, {
        ...brief,
        blastRadius: { ...brief.blastRadius, environment: 'other' },
      }),
      400,
      'one environment',
    ],
  ])('refuse %s, case %#', async (caller, request, status, message) => {
    const reply = await backend.send(caller, '/campaigns', request);
    expect([reply.status, reply.body.error.message]).toEqual([
      status,
      expect.stringContaining(message),
    ]);
    expect((await backend.send('bob', '/drills')).body.total).toBe(0);
  });

  it('are stopped by anyone, with their drill, and share no service meanwhile', async () => {
    const { id, runs } = await start(matrix());
    expect(
      (await backend.send('ann', '/campaigns', listOf(brief))).status,
    ).toBe(409);
    expect((await act('bob', id, 'stop')).body.state).toMatch(
      /^stopp(ing|ed)$/,
    );
    const stopped = await until(id, 'stopped');
    expect(stopped.runs.map(run => run.state)).toEqual([
      'done',
      'not-run',
      'not-run',
      'not-run',
    ]);
    expect((await backend.until(runs[0].drillId!)).stopReason?.message).toBe(
      'user:default/bob stopped the campaign.',
    );
    expect((await act('ann', id, 'resume')).status).toBe(409);
    expect(
      await preview('ann', { source: { kind: 'repeat', campaignId: id } }),
    ).toMatchObject({ runs: runs.map(({ experiment }) => ({ experiment })) });
  });

  it('record what the constraints refuse, and export text that no spreadsheet evaluates', async () => {
    const { id, state, suggestions } = await start({
      title: '=1+1;\x1b"two"',
      ...listOf({ ...brief, workload: { ...brief.workload, rps: 5000 } }),
    });
    expect([state, suggestions]).toMatchObject([
      'finished',
      [{ cause: 'refused', message: expect.stringContaining('workload.rps') }],
    ]);
    const [header, row, end] = (
      await backend.send('bob', `/campaigns/${id}/runs.csv`)
    ).text.split('\r\n');
    expect(header).toContain('"campaign_id","campaign","run"');
    expect(row).toContain(`"'=1+1; ""two""",1,`);
    expect(row).toContain(`"refused"${','.repeat(17)}"Refused: `);
    expect(end).toBe('');
    expect(
      (await backend.send('bob', `/campaigns/${id}/comparison?with=${id}`))
        .body,
    ).toMatchObject({ tests: 1, campaigns: [{ entropyBits: null }, {}] });
    expect(
      (
        await backend.send(
          'bob',
          `/campaigns/${id}/comparison?with=${id}&measures=speed`,
        )
      ).status,
    ).toBe(400);
  });

  it('end at Stop all, even when paused and if it is lifted at once', async () => {
    const { id } = await start(matrix());
    await act('bob', id, 'pause');
    await backend.send('bob', '/stop-all', {});
    await backend.send('root', '/stop-all/lift', {});
    expect((await act('ann', id, 'resume')).status).toBe(409);
    expect(await until(id, 'stopped')).toMatchObject({
      status: expect.stringContaining('bob stopped all drills'),
      progress: { done: 1 },
    });
  });
});

describeDatabases('a campaign', open => {
  let knex: Knex;
  beforeAll(async () => {
    knex = await open();
    backend = await startChaosBackend({ knex });
  });
  afterAll(() => backend.stop());

  it('holds at a pause, and goes on through a restart without injecting twice', async () => {
    const { world } = backend;
    world.harm.errorRate = 0.3;
    const { id } = await start(listOf(brief, brief));
    expect((await act('bob', id, 'pause')).body.state).toBe('pausing');
    expect((await until(id, 'paused')).runs.map(run => run.state)).toEqual([
      'done',
      'waiting',
    ]);
    expect((await act('bob', id, 'resume')).status).toBe(403);
    expect((await backend.send('bob', '/drills')).body.total).toBe(1);
    await Promise.all([act('cy', id, 'resume'), act('ann', id, 'resume')]);
    expect(
      backend.audited
        .filter(({ eventId }) => eventId.startsWith('campaign'))
        .map(({ eventId, outcome }) => `${eventId} ${outcome}`),
    ).toEqual([
      'campaign-start success',
      'campaign-pause success',
      'campaign-resume failure',
      'campaign-resume success',
      'campaign-resume success',
    ]);

    await backend.stop();
    backend = await startChaosBackend({ knex, world });
    const { runs, summary } = await until(id, 'finished');
    expect(world.injections.map(({ drillId }) => drillId)).toEqual(
      runs.map(run => run.drillId),
    );
    expect(summary.findings).toMatchObject([{ kind: 'broken-hypothesis' }]);
    expect((await backend.send('bob', '/campaigns')).body).toMatchObject({
      total: 1,
      items: [{ id, progress: { done: 2, total: 2 } }],
    });
  });
});
