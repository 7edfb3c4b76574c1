import {
  Coverage,
  Narrowing,
  Offers,
  Plan,
} from '@faultline/plugin-chaos-common';
import { experimentWith } from '../__testUtils__/simulation/specOf';
import {
  ChaosBackend,
  startChaosBackend,
} from '../__testUtils__/startChaosBackend';

let backend: ChaosBackend;
beforeAll(async () => {
  backend = await startChaosBackend();
});
afterAll(() => backend.stop());

const LIMITS = '/constraints?entityRef=checkout';
const get = async <T>(path: string): Promise<T> =>
  (await backend.send('bob', path)).body;

async function narrow(caller: string, narrowing: Narrowing) {
  const { revision } = await get<{ revision: number }>(LIMITS);
  return backend.send(caller, LIMITS, { narrowing, revision }, {}, 'PUT');
}

describe("a team's limits", () => {
  afterEach(() => narrow('ann', {}));

  it('are changed only by owners, never wider, and each try is audited', async () => {
    expect((await narrow('bob', { environments: [] })).status).toBe(403);
    const widened = await narrow('ann', { workloads: { maxRps: 101 } });
    expect([widened.status, widened.body.error.message]).toEqual([
      400,
      expect.stringContaining(
        "workloads.maxRps: 101 is more than the platform's 100.",
      ),
    ]);
    expect(await get(LIMITS)).toMatchObject({
      narrowing: {},
      revision: 0,
      forbidden: expect.any(String),
    });
    expect(
      (await narrow('cy', { workloads: { maxRps: 5 } })).body,
    ).toMatchObject({ revision: 1, updatedBy: 'user:default/cy' });
    const audited = backend.audited.filter(
      ({ eventId }) => eventId === 'constraints-narrow',
    );
    expect(audited.map(({ outcome }) => outcome)).toEqual([
      'failure',
      'failure',
      'success',
    ]);
    expect(audited[2].meta).toMatchObject({
      before: '{}',
      after: '{"workloads":{"maxRps":5}}',
    });
  });

  it('bound the offers, the plan, proposals, the preview and the start, for that service alone', async () => {
    await narrow('ann', {
      faults: { latency: { latencyMs: { max: 200 } } },
      workloads: { profiles: ['spike'] },
    });
    const { offers } = await get<Offers>('/experiments?entityRef=checkout');
    const { items } = await get<Plan>('/plan?entityRef=checkout');
    const proposal = (
      await backend.send('ann', '/proposals', {
        entityRef: 'checkout',
        question: 'payment takes 5 s',
      })
    ).body;
    expect([offers.length, items.length]).toEqual([3, 10]);
    for (const { experiment } of [...offers, ...items, proposal]) {
      expect(experiment).toMatchObject({
        fault: { type: 'latency' },
        workload: { profile: 'spike' },
      });
      expect(experiment.fault.latencyMs).toBeLessThanOrEqual(200);
    }
    const experiment = experimentWith();
    const refusal = expect.stringContaining(
      'fault.type: "partition" is not one of: latency.',
    );
    expect(
      (await backend.send('ann', '/previews', { experiment })).body.checks,
    ).toContainEqual(
      expect.objectContaining({ passed: false, message: refusal }),
    );
    expect(
      (await backend.send('root', '/drills', { experiment })).body.error
        .message,
    ).toEqual(refusal);
    expect(
      (await get<Offers>('/experiments?entityRef=web')).offers[0].experiment
        .fault.type,
    ).toBe('partition');
  });

  it('refuse a drill that was started before they were set', async () => {
    const { body } = await backend.send('ann', '/drills', {
      experiment: experimentWith(),
    });
    await narrow('ann', { environments: [] });
    expect(await backend.until(body.id)).toMatchObject({
      verdict: 'refused',
      injection: null,
    });
  });
});

describe('coverage and the plan', () => {
  it('is the same for a seed, and every item passes pre-flight', async () => {
    const plan = await get<Plan>('/plan?count=12&seed=3&owner=team-a');
    expect(await get('/plan?count=12&seed=3&owner=team-a')).toEqual(plan);
    expect(plan.items).toHaveLength(12);
    for (const { experiment } of plan.items) {
      const { checks } = (
        await backend.send('bob', '/previews', { experiment })
      ).body;
      expect(
        checks.filter((check: { passed: boolean }) => !check.passed),
      ).toEqual([]);
    }
  });

  it('leaves out what no runner can do, and says which services it skipped', async () => {
    const faults = (
      await get<Plan>('/plan?count=200&entityRef=checkout')
    ).items.map(({ cell }) => cell.fault);
    expect([
      faults.includes('cpu-stress'),
      faults.includes('disk-fill'),
    ]).toEqual([true, false]);
    expect(
      await get('/plan?entityRef=checkout&environment=moon'),
    ).toMatchObject({
      items: [],
      skipped: [
        {
          service: 'checkout',
          reason: expect.stringContaining('"moon" is not one of: test'),
        },
      ],
    });
    expect((await backend.send('bob', '/plan?count=501')).status).toBe(400);
  });

  it('counts a drill that proved harm, and moves on from its cell', async () => {
    const next = async () =>
      (await get<Plan>('/plan?count=1&entityRef=checkout')).items[0];
    const { cell, experiment } = await next();
    expect((await get<Coverage>('/coverage')).entropy.drills).toBe(0);
    backend.world.harm.errorRate = 1;
    const { body } = await backend.send('ann', '/drills', { experiment });
    expect(await backend.until(body.id)).toMatchObject({
      hypothesisHeld: false,
    });

    const { rows, entropy } = await get<Coverage>(
      '/coverage?entityRef=checkout',
    );
    expect(entropy).toMatchObject({ drills: 1, coveredCells: 1, cells: 48 });
    expect(rows[0].cells.filter(({ drills }) => drills > 0)).toEqual([
      {
        fault: cell.fault,
        profile: cell.profile,
        drills: 1,
        lastPassed: false,
      },
    ]);
    expect((await next()).cell).not.toEqual(cell);
    expect(
      (await get<Coverage>('/coverage?environment=other')).entropy.drills,
    ).toBe(0);
  });
});

describe('proposals without a model', () => {
  it('answers an owner in words, at no cost, and nobody else', async () => {
    const request = {
      entityRef: 'checkout',
      question: 'What if payments is slow at peak?',
    };
    expect((await backend.send('bob', '/proposals', request)).status).toBe(403);
    const { body } = await backend.send('ann', '/proposals', request);
    expect(body).toMatchObject({
      proposer: 'deterministic',
      tokens: { input: 0, output: 0 },
      attempts: [{ reached: 'usable' }],
      chain: { symptom: { service: 'web' } },
      experiment: {
        target: { dependency: 'payment' },
        fault: { type: 'latency' },
        workload: { profile: 'spike' },
      },
    });
    expect(await get('/proposals?entityRef=checkout')).toMatchObject({
      usesModel: false,
      items: expect.arrayContaining([body]),
    });
  });
});
