import { createMockDirectory } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { systemClock } from '@faultline/connectors';
import { Gate } from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import { merge } from 'lodash';
import { parse } from 'yaml';
import { World } from '../__testUtils__/simulation/World';
import {
  ChaosBackend,
  ENTITIES,
  entity,
  startChaosBackend,
} from '../__testUtils__/startChaosBackend';

describe('experiments and policies in git', () => {
  const world = new World(systemClock);
  const directory = createMockDirectory({
    content: {
      'constraints.yaml':
        '{ durationSeconds: 1, hypothesis: { minSuccessRate: 0.9 }, workloads: { rps: 100 }, faults: { partition: {}, pod-kill: {}, latency: { latencyMs: { max: 900 } } }, blastRadius: { replicas: all } }',
      'department.yaml':
        'requires: { softDependencies: true }\nhardDependencies: [stock]',
      'broken.yaml': 'version: 1\nrequires: { oneReplica: yes please }',
      chaos: {
        'gate.yaml':
          'requires: { softDependencies: true, experiments: [cut] }\nhardDependencies: [payment, stock]',
        'cut.yaml':
          'description: No stock\ntarget: { service: checkout, dependency: stock }\nfault: partition',
        'slow.yaml':
          'target: checkout\nfault:\n  type: latency\n  latencyMs: 2s',
        'typo.yaml': 'target: checkout\nfault: partitoin',
        'web.yaml': 'target: web\nfault: pod-kill',
      },
      web: {
        'gate.yaml': 'requires: { experiments: [both, absent] }',
        'both.yaml':
          'steps:\n- { target: web, fault: pod-kill }\n- { target: stock, fault: pod-kill }',
      },
    },
  });
  const here = `file:${directory.resolve('catalog.yaml')}`;
  const pointing = (annotations: object) => ({
    metadata: {
      annotations: {
        'backstage.io/managed-by-location': here,
        'backstage.io/managed-by-origin-location': here,
        ...annotations,
      },
    },
  });
  const inFolder = (folder: string) =>
    pointing({
      'faultline/experiments': folder,
      'faultline/gate-policy': `${folder}/gate.yaml`,
    });
  const changes = {
    'Component checkout': inFolder('chaos'),
    'Component web': inFolder('web'),
    'Component payment': pointing({ 'faultline/gate-policy': 'broken.yaml' }),
    'Component stray': pointing({ 'faultline/gate-policy': 'absent.yaml' }),
    'Component stock': { relations: [{ targetRef: 'group:default/team-b' }] },
    'Group department': pointing({
      'faultline/gate-policy': 'department.yaml',
    }),
  };
  let backend: ChaosBackend;
  const get = async (path: string) => (await backend.send('ann', path)).body;
  const gate = (query = 'checkout'): Promise<Gate> =>
    get(`/gate?entityRef=${query}`);
  const statuses = ({ requirements }: Gate) =>
    Object.fromEntries(
      requirements.map(({ title, status }) => [title, status]),
    );

  beforeAll(async () => {
    world.usersRate = 200;
    world.target.revision = 'v1';
    const entities = [
      ...ENTITIES,
      entity('Group', 'team-a', { childOf: ['group:default/department'] }),
      entity('Group', 'department', {}),
    ].map(each =>
      merge({}, each, changes[`${each.kind} ${each.metadata.name}`]),
    );
    backend = await startChaosBackend({
      world,
      catalog: catalogServiceMock({ entities }),
      chaos: {
        constraints: directory.resolve('constraints.yaml'),
        traces: {
          late: { type: 'file', path: directory.resolve('late.json') },
        },
      },
    });
    await waitFor(
      'the topology',
      async () => (await get('/ranking')).total === 5,
    );
  });
  afterAll(() => backend.stop());

  it('excuses a service without dependencies only once the traces are read', async () => {
    const each = async () =>
      (await gate('payment')).requirements.find(({ title }) =>
        title.endsWith('each soft dependency'),
      );
    expect(await each()).toMatchObject({
      status: 'missing',
      detail: expect.stringContaining('"late"'),
    });
    const span = {
      traceId: 'a1',
      id: 'b2',
      timestamp: Date.now() * 1000,
      duration: 1,
    };
    directory.addContent({
      'late.json': JSON.stringify([
        {
          ...span,
          kind: 'SERVER',
          name: 'get /pay',
          localEndpoint: { serviceName: 'web' },
        },
      ]),
    });
    await backend.send('root', '/topology/refresh', {});
    expect(await each()).toMatchObject({ status: 'excused' });
  });

  it("offers a folder's files, and says what is wrong with each of the others", async () => {
    const { files } = await get('/experiment-files?entityRef=checkout');
    expect(files.map(file => file.title ?? file.problem)).toEqual([
      'Cut checkout off from stock',
      expect.stringMatching(
        /^slow.yaml:4: fault.latencyMs: 2000 is not allowed/,
      ),
      expect.stringMatching(/^typo.yaml:2: fault: must be one of/),
      expect.stringMatching(/^web.yaml:1: target: it drills web/),
    ]);
  });

  it("gives no rights over another team's service, not even to an administrator's gate", async () => {
    const { files } = await get('/experiment-files?entityRef=web');
    expect(files[0].forbidden).toContain('which owns stock');
    const steps = ['web', 'stock'].map(target => ({
      target,
      fault: 'pod-kill',
    }));
    for (const file of [{ steps }, steps[1]])
      expect(
        (await backend.send('ann', '/experiment-files/drills', { file }))
          .status,
      ).toBe(403);
    const named = { entityRef: 'web', file: steps[1] };
    expect(
      (await backend.send('ann', '/experiment-files/drills', named)).status,
    ).toBe(400);

    const run = { kind: 'gate', entityRef: 'web' };
    const { body } = await backend.send('root', '/series', run);
    await backend.send('root', `/series/${body.id}/stop`, {});
    expect(body.plan.skipped).toEqual([
      {
        title: 'Passes both',
        reason: expect.stringContaining('stock, which has another owner'),
      },
    ]);
    expect((await gate('web')).reasons.join()).toContain(
      'Passes absent. The folder of web has no such file',
    );
    await waitFor(
      'its end',
      async () => (await get(`/series/${body.id}`)).endedAt,
    );
  });

  it.each([
    ['payment', 'broken.yaml:2: requires.oneReplica:'],
    ['stray', '"absent.yaml" cannot be read: it was not found'],
  ])('shuts the gate of %s on a policy that is no use', async (name, why) => {
    expect((await gate(name)).requirements[0]).toMatchObject({
      status: 'missing',
      canRun: false,
      detail: expect.stringContaining(why),
    });
  });

  it('runs a file with its flags, exports it, and opens no gate with that', async () => {
    const start = (body: object) =>
      backend.send('ann', '/experiment-files/drills', body);
    const offer = {
      entityRef: 'checkout',
      faultType: 'latency',
      dependency: 'payment',
    };
    const refused = await start({ ...offer, overrides: { delayMs: 901 } });
    expect(refused.body.error.message).toMatch(/^fault.latencyMs: 901 is not/);
    const overrides = { delayMs: 30, rps: 90, routes: ['/pay'] };
    const first = await backend.until(
      (
        await start({ ...offer, overrides })
      ).body.id,
    );
    expect(first).toMatchObject({
      verdict: 'passed',
      experiment: { fault: { latencyMs: 30 }, workload: { rps: 90 } },
    });

    const { text } = await get(`/drills/${first.id}/experiment-file`);
    const { body: second } = await start({ file: parse(text) });
    await backend.send('ann', `/drills/${second.id}/stop`, {});
    expect(second.experiment).toEqual(first.experiment);

    const shut = await gate();
    expect(shut.basis).toContain(
      'group:default/department (department.yaml) and component:default/checkout',
    );
    expect([shut.passed, statuses(shut)]).toEqual([
      false,
      {
        // The service's own policy calls it hard, and its department's does not.
        'Survives the loss of payment': 'missing',
        'Survives the loss of stock': 'excused',
        'Passes cut': 'missing',
        'Has a fresh pass of any drill': 'met',
        'Has no open finding': 'met',
      },
    ]);
  });

  it('runs what the gate lacks once, for the revision that it is given', async () => {
    const run = { kind: 'gate', entityRef: 'checkout', revision: 'abc' };
    const inBulk = async () =>
      (await get('/summaries/services')).items.find(({ entityRef }) =>
        entityRef.endsWith('/checkout'),
      ).gatePassed;
    expect(await inBulk()).toBe(false);
    expect((await backend.send('bob', '/series', run)).status).toBe(403);
    const { body } = await backend.send('ann', '/series', run);
    expect((await backend.send('ann', '/series', run)).body.id).toBe(body.id);
    const { summary } = await waitFor('its end', async () => {
      const series = await get(`/series/${body.id}`);
      return series.endedAt && series;
    });
    expect(summary).toBe('2 of 2 runs ended: 2 passed.');
    expect((await gate('checkout&revision=abc')).reasons).toEqual([]);
    expect(await inBulk()).toBe(true);
    expect((await gate('checkout&revision=def')).reasons).toEqual([
      expect.stringMatching(/loss of payment.*of revision abc, not def/),
      expect.stringMatching(/Passes cut.*of revision abc, not def/),
    ]);
  });
});
