import { mockServices } from '@backstage/backend-test-utils';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { repoPath, waitFor } from '@faultline/test-support';
import { isServiceOwner } from './access/ownerRule';
import { describeDatabases } from './__testUtils__/describeDatabases';
import { experimentWith } from './__testUtils__/simulation/specOf';
import { startChaosBackend } from './__testUtils__/startChaosBackend';

const MARKER = 'marker-secret-7f3a';
const brief = (changes = {}) => ({
  experiment: experimentWith({ fault: { durationSeconds: 1 }, ...changes }),
});

describe('the chaos plugin', () => {
  let backend;
  let denied = [];
  const authorize = async queries =>
    queries.map(({ permission }) => ({
      result: denied.includes(permission.name)
        ? AuthorizeResult.DENY
        : AuthorizeResult.ALLOW,
    }));
  const start = (caller, body = brief(), headers = {}) =>
    backend.send(caller, '/drills', body, headers);

  beforeAll(async () => {
    backend = await startChaosBackend({
      chaos: {
        servicePrincipals: [
          { subject: 'external:ci', owners: ['team-a'] },
          { subject: 'external:reader' },
        ],
        headerSets: {
          login: { services: ['web'], headers: { authorization: MARKER } },
          elsewhere: {
            services: ['stray'],
            signIn: [{ path: '/login', form: { password: MARKER } }],
          },
        },
        k6Scripts: {
          browse: {
            path: __filename,
            services: ['web', 'stray'],
            env: { PASSWORD: MARKER },
          },
        },
      },
      services: [mockServices.permissions.mock({ authorize }).factory],
    });
    backend.world.usersRate = 200;
    await waitFor(
      'the topology',
      async () => (await backend.send('ann', '/ranking')).body.total === 5,
    );
  });
  afterEach(async () => {
    denied = [];
    await backend.send('root', '/stop-all', {});
    await waitFor(
      'no drills',
      async () =>
        (await backend.send('root', '/drills?active=true')).body.total === 0,
    );
    await backend.send('root', '/stop-all/lift', {});
    backend.audited.length = 0;
  });
  afterAll(() => backend.stop());

  it('offers experiments with load from OpenAPI, and says what it cannot offer', async () => {
    const { body } = await backend.send(
      'bob',
      '/experiments?entityRef=checkout',
    );
    expect(body.offers.filter(offer => offer.recommended)).toEqual([
      body.offers[0],
    ]);
    expect(body.offers[0].experiment.workload.requests).toEqual([
      { service: 'web', method: 'GET', path: '/pay', weight: 1 },
    ]);
    expect(body.unavailable).toMatchObject([
      { faultType: 'disk-fill', reason: 'simulated: There is no disk.' },
    ]);
    expect(body.forbidden).toMatch(/Only members of group:default\/team-a/);
  });

  it('previews without injecting', async () => {
    const { body } = await backend.send('bob', '/previews', brief());
    expect(body).toMatchObject({
      runner: 'simulated',
      replicas: { affected: ['checkout-0'], total: 2 },
      manifest: { fileName: 'fault.txt' },
    });
    expect(body.checks.filter(check => !check.passed)).toEqual([]);
    expect(backend.world.injections).toEqual([]);
  });

  it('names the header sets and scripts that a drill may use, and refuses one that its driver would ignore', async () => {
    const { body, text } = await backend.send(
      'bob',
      '/previews',
      brief({ workload: { requests: [{ script: 'browse' }] } }),
    );
    expect(body.loadChoices).toMatchObject({
      receivers: ['web', 'checkout'],
      headerSets: [{ name: 'login', services: ['web'] }],
      k6Scripts: [{ name: 'browse', services: ['web'] }],
    });
    expect(body.checks.filter(check => !check.passed)).toMatchObject([
      { message: "The environment's load driver does not support: k6." },
    ]);
    expect(body.workload.scripts).toEqual([]);
    expect(text).not.toContain(MARKER);
  });

  it('runs a drill to its report, audits it, and shows no secret anywhere', async () => {
    const body = {
      ...brief({ workload: { requests: [{ headerSet: 'login' }] } }),
      reason: 'Release <b>7</b>',
    };
    const { id } = (await start('ann', body)).body;
    expect(await backend.until(id)).toMatchObject({
      verdict: 'passed',
      startedBy: 'user:default/ann',
    });
    await waitFor('the audit', () =>
      backend.audited.some(event => event.eventId === 'drill-end'),
    );
    expect(backend.audited[0]).toMatchObject({
      eventId: 'drill-start',
      outcome: 'success',
      meta: { by: 'user:default/ann', reason: body.reason },
    });

    const replies = await Promise.all([
      ...['/report.md', '', '/samples'].map(path =>
        backend.send('bob', `/drills/${id}${path}`),
      ),
      backend.send('bob', '/previews', { experiment: body.experiment }),
    ]);
    expect(replies[0].text).toContain('Reason: Release \\<b\\>7\\</b\\>');
    expect(replies[2].body.items.length).toBeGreaterThan(3);
    expect(
      JSON.stringify([replies, backend.audited, backend.logged]),
    ).not.toContain(MARKER);
  });

  it.each([
    ['ann', 201],
    ['cy', 201],
    ['root', 201],
    ['external:ci', 201],
    ['bob', 403],
    ['external:reader', 403],
    ['external:unlisted', 403],
  ])(
    'answers a start by %s with %i under an allow-all policy, and audits it',
    async (caller, status) => {
      expect((await start(caller)).status).toBe(status);
      expect(backend.audited[0]).toMatchObject({
        eventId: 'drill-start',
        outcome: status === 201 ? 'success' : 'failure',
      });
    },
  );

  it('needs an administrator for an entity without an owner', async () => {
    const body = { entityRef: 'stray', faultType: 'pod-kill' };
    expect((await start('ann', body)).body.error.message).toMatch(
      /has no owner/,
    );
    expect((await start('root', body)).status).toBe(201);
  });

  it.each([
    ['chaos.read', '/drills', undefined],
    ['chaos.drill.run', '/drills', brief()],
    ['chaos.drill.stop', '/stop-all', {}],
    ['chaos.administer', '/stop-all/lift', {}],
  ])(
    'lets a policy take %s even from an administrator',
    async (permission, path, body) => {
      denied = [permission];
      expect((await backend.send('root', path, body)).status).toBe(403);
    },
  );

  it('lets anyone stop a drill, and says who did and why', async () => {
    const { id } = (await start('ann')).body;
    expect(
      (
        await backend.send('bob', `/drills/${id}/stop`, {
          reason: 'demo at noon',
        })
      ).status,
    ).toBe(200);
    expect((await backend.until(id)).summary).toMatch(
      /^Aborted: user:default\/bob stopped it \(demo at noon\)/,
    );
    expect(
      (await backend.send('bob', `/drills/${id}/stop`, {})).body.verdict,
    ).toBe('aborted');
    expect(backend.audited).toContainEqual({
      eventId: 'drill-stop',
      outcome: 'success',
      meta: { by: 'user:default/bob', reason: 'demo at noon', drillId: id },
    });
  });

  it('halts running and queued drills on Stop all, until an administrator lifts it', async () => {
    const ids = [(await start('ann')).body.id, (await start('ann')).body.id];
    expect((await backend.send('bob', '/stop-all', {})).body).toMatchObject({
      halt: { by: 'user:default/bob' },
      mayAdminister: false,
    });
    for (const id of ids)
      expect((await backend.until(id)).stopReason.kind).toBe('stop-all');
    expect((await start('ann')).status).toBe(409);
    expect((await backend.send('ann', '/stop-all/lift', {})).status).toBe(403);
    expect(
      (await backend.send('root', '/stop-all/lift', {})).body.halt,
    ).toBeNull();
    expect((await start('ann')).status).toBe(201);
  });

  it('locks a target and tells its owner when cleanup is unconfirmed', async () => {
    backend.world.removal = 'held';
    const { id } = await backend.until((await start('ann')).body.id);
    await waitFor('a notification', () => backend.notified.length > 0);
    expect(backend.notified).toMatchObject([
      {
        recipients: { entityRef: ['group:default/team-a', 'user:default/ann'] },
        payload: { severity: 'high' },
      },
    ]);
    expect((await backend.until((await start('ann')).body.id)).summary).toMatch(
      /^Refused: checkout is locked/,
    );
    await waitFor('the audit', () =>
      backend.audited.some(event => event.eventId === 'drill-refuse'),
    );

    expect((await backend.send('ann', `/locks/${id}/release`, {})).status).toBe(
      403,
    );
    expect(
      (
        await backend.send('root', `/locks/${id}/release`, {
          reason: 'deleted by hand',
        })
      ).body.locks,
    ).toEqual([]);
    expect(await backend.until(id)).toMatchObject({
      cleanup: 'unconfirmed',
      notes: [expect.stringMatching(/root released .*deleted by hand/)],
    });
    backend.world.removal = 'ok';
    backend.world.deleteFault(id);
  });

  it('starts one drill for a retried request', async () => {
    const [first, second] = [
      await start('ann', brief(), { 'idempotency-key': 'k' }),
      await start('ann', brief(), { 'idempotency-key': 'k' }),
    ];
    expect(second.body.id).toBe(first.body.id);
  });

  it('never answers one request with the drill of another, under the same key', async () => {
    for (const [entityRef, faultType] of [
      ['checkout', 'latency'],
      ['checkout', 'pod-kill'],
      ['payment', 'pod-kill'],
    ])
      expect(
        (
          await start(
            'ann',
            { entityRef, faultType },
            { 'idempotency-key': 'build-7' },
          )
        ).body,
      ).toMatchObject({
        service: entityRef,
        experiment: { fault: { type: faultType } },
      });
  });

  it.each(['a/b', ':', ' ', 'a/', '__proto__'])(
    'answers 404 for the target %j',
    async service => {
      expect((await start('ann', brief({ target: { service } }))).status).toBe(
        404,
      );
    },
  );

  it.each([
    [
      { entityRef: 'component:default/nobody' },
      404,
      'NotFoundError',
      /entityRef/,
    ],
    [{ entityRef: ':/' }, 400, 'InputError', /^entityRef/],
    [
      { entityRef: 'checkout', faultType: 'disk-fill' },
      400,
      'InputError',
      /There is no disk/,
    ],
    [
      { experiment: { ...brief().experiment, blastRadius: undefined } },
      400,
      'InputError',
      /experiment\.blastRadius/,
    ],
    [
      brief({ fault: { type: 'meteor' } }),
      400,
      'InputError',
      /experiment\.fault\.type/,
    ],
    [
      brief({ target: { service: 'nobody' } }),
      404,
      'NotFoundError',
      /target\.service/,
    ],
    [
      brief({ target: { dependency: 'web' } }),
      400,
      'InputError',
      /target\.dependency/,
    ],
    [
      brief({ workload: { requests: [{ service: 'stray' }] } }),
      400,
      'InputError',
      /workload\.requests\.0\.service/,
    ],
    [
      brief({ workload: { requests: [{ path: '//elsewhere.test/' }] } }),
      400,
      'InputError',
      /requests\.0\.path/,
    ],
    [
      brief({ workload: { requests: [{ method: 'DELETE' }] } }),
      400,
      'ConstraintError',
      /allowWrites/,
    ],
    [
      brief({ blastRadius: { environment: 'other' } }),
      400,
      'OutsideEnvironmentError',
      /blastRadius\.environment/,
    ],
    [
      brief({ blastRadius: { namespace: 'kube-system' } }),
      400,
      'OutsideEnvironmentError',
      /blastRadius\.namespace/,
    ],
    [
      brief({ blastRadius: { replicas: { count: 2 } } }),
      400,
      'TooManyReplicasError',
      /blastRadius\.replicas/,
    ],
    [
      brief({ blastRadius: { maxDurationSeconds: 301 } }),
      400,
      'TooLongError',
      /maxDurationSeconds/,
    ],
    ['{"experiment":', 400, 'SyntaxError', /JSON/],
    [{ reason: 'x'.repeat(600_000) }, 413, 'PayloadTooLargeError', /too large/],
  ])(
    'refuses bad start %#, naming the field',
    async (body, status, name, message) => {
      expect(await start('ann', body)).toMatchObject({
        status,
        body: { error: { name, message: expect.stringMatching(message) } },
      });
    },
  );

  it.each([
    ['/drills/17', 400],
    ['/drills/11111111-1111-4111-8111-111111111111', 404],
    ['/drills?limit=0', 400],
    ['/experiments', 400],
  ])('answers GET %s with %i', async (path, status) => {
    expect((await backend.send('ann', path)).status).toBe(status);
  });
});

describe('at start-up, the plugin', () => {
  it('reads its sources and ranks them on other threads', async () => {
    const backend = await startChaosBackend({
      threads: true,
      chaos: {
        traces: { shop: { type: 'file', path: repoPath('examples/traces') } },
        incidents: { lost: { type: 'csv', path: 'absent.csv' } },
      },
    });
    const { body } = await backend.send('root', '/topology/refresh', {});
    expect(body.items).toMatchObject([
      { state: 'fresh' },
      { state: 'fresh' },
      { state: 'failed', error: expect.stringMatching(/^absent.csv cannot/) },
    ]);
    expect(
      (await backend.send('ann', '/ranking?search=frontend')).body.total,
    ).toBe(1);
    await backend.stop();
  });

  it('needs no configuration to rank the catalog', async () => {
    const backend = await startChaosBackend({ chaos: null });
    await waitFor(
      'the ranking',
      async () => (await backend.send('ann', '/ranking')).body.total === 5,
    );
    expect(
      (await backend.send('ann', '/experiments?entityRef=web')).body.problem,
    ).toMatch(/chaos\.environments/);
    await backend.stop();
  });
});

it("has a rule by which a policy can match a service's owner", () => {
  const entity = {
    relations: [{ type: 'ownedBy', targetRef: 'group:default/a' }],
  };
  expect(
    ['a', 'b'].map(name =>
      isServiceOwner.apply(entity, { claims: [`group:default/${name}`] }),
    ),
  ).toEqual([true, false]);
});

describeDatabases('a name with a NUL character', open => {
  it('is refused as bad input', async () => {
    const backend = await startChaosBackend({ knex: await open() });
    const replies = [
      await backend.send('ann', '/drills?entityRef=a%00b'),
      await backend.send('ann', '/drills?reaching=a%00b'),
      await backend.send(
        'ann',
        '/previews',
        brief({ blastRadius: { environment: 'a\0b' } }),
      ),
    ];
    await backend.stop();
    expect(replies.map(({ status }) => status)).toEqual([400, 400, 400]);
  });
});

describeDatabases('two backends', open => {
  it('run drills on one target one at a time, and stop each other’s', async () => {
    const knex = await open();
    const first = await startChaosBackend({ knex });
    const second = await startChaosBackend({ knex, world: first.world });
    first.world.usersRate = 200;
    await waitFor(
      'the topology',
      async () => (await second.send('ann', '/ranking')).body.total === 5,
    );
    const replies = await Promise.all(
      [first, second].map(backend =>
        backend.send(
          'ann',
          '/drills',
          brief({ fault: { durationSeconds: 15 } }),
        ),
      ),
    );
    for (const count of [1, 2]) {
      await waitFor(
        'an injection',
        () => first.world.injections.length === count,
      );
      await [first, second][count - 1].send(
        'bob',
        `/drills/${first.world.injections.at(-1).drillId}/stop`,
        {},
      );
    }
    const reports = await Promise.all(
      replies.map(({ body }) => second.until(body.id)),
    );
    reports.sort((a, b) => a.endedAt.localeCompare(b.endedAt));
    expect(reports.map(report => report.stopReason.kind)).toEqual([
      'person',
      'person',
    ]);
    expect(reports[1].baseline.start > reports[0].endedAt).toBe(true);
    expect(first.world.mostFaultsAtOnce).toBe(1);
    await Promise.all([first.stop(), second.stop()]);
  });
});
