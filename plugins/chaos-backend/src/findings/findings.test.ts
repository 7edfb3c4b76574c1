import { waitFor } from '@faultline/test-support';
import { experimentWith } from '../__testUtils__/simulation/specOf';
import { startChaosBackend } from '../__testUtils__/startChaosBackend';

const inDays = days =>
  new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

// One story, in order, since each drill takes seconds.
describe('findings and series over HTTP', () => {
  let backend;
  let finding;
  const get = async path => (await backend.send('bob', path)).body;
  const gate = () => get('/gate?entityRef=checkout');
  const strength = async () =>
    (await get('/ranking/service?service=payment')).dependents[0].strength;
  const ended = id =>
    waitFor('the series', async () => {
      const series = await get(`/series/${id}`);
      return series.state !== 'running' && series;
    });

  beforeAll(async () => {
    backend = await startChaosBackend();
    backend.world.usersRate = 200;
    backend.world.target.revision = 'v1';
    backend.world.affectedReplicas = ['checkout-0'];
    await waitFor(
      'the topology',
      async () => (await get('/ranking')).total === 5,
    );
  });
  afterAll(() => backend.stop());

  it('turns a failed drill into a finding, and a hard edge that both owners see', async () => {
    backend.world.harm.errorRate = 0.3;
    const experiment = experimentWith({ fault: { durationSeconds: 1 } });
    const { id } = await backend.until(
      (
        await backend.send('ann', '/drills', { experiment })
      ).body.id,
    );

    const { items, owners } = await get('/findings?owner=team-a&status=open');
    [finding] = items;
    expect(items).toMatchObject([
      {
        title: 'checkout has no fallback for when payment cannot be reached',
        drill: { id, experiment },
      },
    ]);
    expect(owners).toEqual([{ value: 'group:default/team-a', count: 1 }]);
    for (const service of ['checkout', 'payment'])
      expect(
        (await get(`/resilience?entityRef=${service}`)).edges,
      ).toContainEqual(
        expect.objectContaining({
          dependency: 'payment',
          strength: 'hard',
          test: expect.objectContaining({ drillId: id }),
        }),
      );
    expect(await strength()).toBe('hard');
    expect((await gate()).reasons).toHaveLength(2);
  });

  it('lets only an owner accept it, until a date, and audits that', async () => {
    const accept = (caller, until) =>
      backend.send(caller, `/findings/${finding.id}/accept`, {
        until,
        reason: 'Next quarter',
      });
    expect((await accept('bob', inDays(7))).status).toBe(403);
    for (const until of [inDays(-1), inDays(400), '2027-02-30'])
      expect((await accept('ann', until)).body.error.message).toMatch(
        /^until: /,
      );
    expect((await accept('ann', inDays(7))).body).toMatchObject({
      status: 'accepted',
      acceptance: { by: 'user:default/ann' },
    });
    expect((await gate()).openFindings).toEqual([]);
    expect(backend.audited).toContainEqual({
      eventId: 'finding-accept',
      outcome: 'success',
      meta: expect.objectContaining({ reason: 'Next quarter' }),
    });
    expect(
      (await backend.send('ann', `/findings/${finding.id}/reopen`, {})).body
        .status,
    ).toBe('open');
  });

  it('closes it when the rerun passes, and compares the two reports', async () => {
    backend.world.harm.errorRate = 0;
    expect(
      (await backend.send('bob', `/findings/${finding.id}/rerun`, {})).status,
    ).toBe(403);
    const rerun = await backend.until(
      (
        await backend.send('ann', `/findings/${finding.id}/rerun`, {})
      ).body.id,
    );
    expect(rerun).toMatchObject({
      verdict: 'passed',
      experiment: finding.drill.experiment,
      comparison: { drillId: finding.drill.id },
    });
    expect(
      (await backend.send('bob', `/drills/${rerun.id}/report.md`)).text,
    ).toContain('Better than before');
    expect((await get('/findings')).items).toMatchObject([
      { status: 'closed', closure: { drillId: rerun.id } },
    ]);
    expect(await gate()).toMatchObject({
      passed: true,
      pass: { drillId: rerun.id },
    });
  });

  it('shuts the gate when the workload changes, cannot be read, or fails a static check', async () => {
    const { world } = backend;
    world.cluster = 'throws';
    expect((await gate()).reasons).toEqual([
      expect.stringContaining('test could not be asked'),
    ]);
    world.cluster = 'ok';
    Object.assign(world.target, { revision: 'v2', traits: { probes: false } });
    expect((await gate()).reasons).toEqual([
      expect.stringContaining('the workload of checkout has changed'),
      'Open finding in test: checkout has no probes.',
    ]);
    expect((await get('/resilience?entityRef=checkout')).score.value).toBe(0);
    const { place } = await get('/ranking/service?service=checkout');
    expect(JSON.stringify(place.breakdown)).toContain(
      'Its last pass is stale, because the workload of checkout has changed.',
    );
    Object.assign(world.target, { revision: 'v1', traits: { probes: true } });
    expect((await gate()).passed).toBe(true);
    expect(
      (
        await backend.send(
          'bob',
          '/gate?entityRef=checkout&environment=nowhere',
        )
      ).status,
    ).toBe(400);
  });

  it('lets an owner start a series, and anyone stop it or stop all', async () => {
    const start = (caller, changes = {}) =>
      backend.send(caller, '/series', {
        kind: 'dependencies',
        entityRef: 'checkout',
        ...changes,
      });
    expect((await start('bob')).status).toBe(403);
    expect(
      (await start('ann', { entityRef: 'payment' })).body.error.message,
    ).toContain('has no dependencies');
    expect(
      (await start('ann', { kind: 'breaking-point', faultType: 'disk-fill' }))
        .body.error.message,
    ).toContain('There is no disk.');

    const { body: first } = await start('ann');
    expect(
      first.plan.experiments.map(({ target }) => target.dependency),
    ).toEqual(['payment', 'stock']);
    expect((await start('ann')).status).toBe(409);
    await backend.send('bob', `/series/${first.id}/stop`, {
      reason: 'Release day',
    });
    expect(await ended(first.id)).toMatchObject({
      state: 'stopped',
      summary: expect.stringContaining('Release day'),
      steps: [{ verdict: 'aborted' }],
    });

    const { body: second } = await start('ann', {
      kind: 'breaking-point',
      faultType: 'latency',
      dependency: 'payment',
    });
    await backend.send('bob', '/stop-all', {});
    expect(await ended(second.id)).toMatchObject({
      state: 'stopped',
      steps: [{ title: 'Add 100 ms to calls from checkout to payment' }],
    });
    expect((await start('ann')).status).toBe(409);
    expect(backend.audited.map(({ eventId }) => eventId)).toEqual(
      expect.arrayContaining(['series-start', 'series-stop']),
    );
  });
});
