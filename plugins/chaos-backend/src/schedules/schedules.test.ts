import { waitFor } from '@faultline/test-support';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import { ScheduleBench } from '../__testUtils__/ScheduleBench';
import { experimentWith } from '../__testUtils__/simulation/specOf';
import { entity } from '../__testUtils__/startChaosBackend';
import { FIRINGS_KEPT, FiringStore } from './store/FiringStore';

const [A, B] = ['group:default/team-a', 'group:default/team-b'];
const cron = expression => ({ recurrence: { kind: 'cron', expression } });
const once = (scope, start, end) => ({
  reason: 'Freeze',
  scope,
  window: { kind: 'once', start, end },
});

describeDatabases('schedules on two backends', open => {
  let bench: ScheduleBench;
  const outcomes = async schedule =>
    (await bench.firings(schedule)).map(({ skip }) => skip?.kind ?? 'fired');
  const notified = (): any[] =>
    bench.replicas.flatMap(replica => replica.notified);
  const audited = () =>
    bench.replicas
      .flatMap(replica => replica.audited)
      .map(({ eventId, outcome }) => `${eventId} ${outcome}`);
  const lastDrillId = async schedule =>
    (await bench.firings(schedule)).at(-1)!.drill!.id;
  async function stopLastDrill(schedule) {
    const id = await lastDrillId(schedule);
    await bench.send('bob', `/drills/${id}/stop`, {});
    await bench.replicas[0].until(id);
  }

  beforeAll(async () => {
    bench = new ScheduleBench(await open());
    bench.world.usersRate = 200;
    await bench.start();
  }, 60_000);
  beforeEach(() => bench.setTime('2027-03-01T08:00Z'));
  afterEach(() => bench.reset());
  afterAll(() => bench.stop());

  it('announces a drill to the teams in reach, fires it once, and tells of its result', async () => {
    const schedule = await bench.create();
    await bench.tend('2027-03-01T09:20Z');
    expect(notified()).toEqual([]);
    await bench.tend('2027-03-01T09:40Z');
    await bench.tend('2027-03-01T10:00Z');
    await bench.tend();
    const report = await bench.replicas[0].until(await lastDrillId(schedule));
    await bench.tend();

    expect(report).toMatchObject({ startedBy: A, cleanup: 'confirmed' });
    expect(await bench.firings(schedule)).toMatchObject([
      { at: '2027-03-01T10:00:00.000Z', drill: { verdict: report.verdict } },
    ]);
    expect(
      notified()
        .map(({ recipients, payload }) => [payload.title, recipients.entityRef])
        .sort(),
    ).toEqual(
      [
        [`Drill on Mon 10:00 (UTC): ${report.title}`, [A, B]],
        [`Drill ${report.verdict}: ${report.title}`, [A, B]],
      ].sort(),
    );
    expect(
      audited()
        .filter(event => event.startsWith('schedule'))
        .sort(),
    ).toEqual(['schedule-create success', 'schedule-fire success']);
    const stages = () =>
      bench.published
        .filter(({ topic }) => topic === 'chaos.drill')
        .map(({ metadata }) => metadata!.stage);
    await waitFor('the last event', () => stages().includes('done'));
    expect(stages()).toEqual([
      'preflight',
      'baseline',
      'inject',
      'recovery',
      'done',
    ]);
    expect(bench.published).toContainEqual({
      topic: 'signals',
      eventPayload: expect.objectContaining({ channel: 'chaos', message: {} }),
    });
    expect(bench.counted).toMatchObject([
      { name: 'chaos.schedules.slots', outcome: 'fired' },
      { name: 'chaos.drills.ended', verdict: report.verdict },
    ]);
  }, 30_000);

  it('fires or skips each of many simultaneous slots once, and never overlaps itself', async () => {
    const all = await Promise.all(
      [...Array(8)].map(() => bench.create(cron('0,1 10 * * *'))),
    );
    await bench.tend('2027-03-01T10:00Z');
    expect((await Promise.all(all.map(outcomes))).map(String).sort()).toEqual([
      ...Array(3).fill('fired'),
      ...Array(5).fill('queue-full'),
    ]);
    await bench.tend('2027-03-01T10:01Z');
    expect((await Promise.all(all.map(outcomes))).map(String)).toContain(
      'fired,still-running',
    );
  });

  it.each([
    ['Europe/Berlin', '2027-03-27T12:00+01:00'],
    ['Europe/Berlin', '2027-10-30T12:00+02:00'],
    ['Australia/Sydney', '2027-04-03T12:00+11:00'],
    ['Australia/Sydney', '2027-10-02T12:00+10:00'],
  ])(
    'fires as previewed in %s from %s, with a blackout over midnight',
    async (timeZone, start) => {
      bench.setTime(start);
      const window = {
        kind: 'weekly',
        days: ['sat'],
        from: '23:00',
        to: '01:00',
        timeZone,
      };
      await bench.send('bob', '/blackouts', {
        reason: 'Settlement',
        scope: { kind: 'team', owner: 'team-b' },
        window,
      });
      const changes = {
        ...cron('30 0,2,21,23 * * *'),
        timeZone,
        workingHours: { days: ['sat'], from: '22:00', to: '06:00' },
      };
      const schedule = await bench.create(changes);
      const { slots } = (
        await bench.send(
          'ann',
          '/schedule-previews',
          bench.definition({ ...changes, name: undefined }),
        )
      ).body;
      for (const { at } of slots.slice(0, 4)) await bench.tend(at);
      await stopLastDrill(schedule);
      // Through the hour that is repeated or left out.
      await bench.tend(
        new Date(Date.parse(slots[3].at) + 3_600_000).toISOString(),
      );
      expect(await outcomes(schedule)).toEqual([
        'outside-working-hours',
        'blackout',
        'blackout',
        'fired',
      ]);
      expect(await bench.firings(schedule)).toMatchObject(slots.slice(0, 4));
    },
  );

  it('makes up for nothing after a month of pause, or after an outage', async () => {
    const schedule = await bench.create();
    await bench.send('cy', `/schedules/${schedule.id}/pause`, {});
    await bench.tend('2027-04-01T10:01Z');
    expect(
      (await bench.send('cy', `/schedules/${schedule.id}/resume`, {})).body,
    ).toMatchObject({
      pause: null,
      authorisedBy: 'user:default/cy',
      nextAt: '2027-04-02T10:00:00.000Z',
    });
    await bench.tend();
    expect(await outcomes(schedule)).toEqual([]);
    await bench.tend('2027-04-03T10:06Z');
    await bench.tend('2027-04-04T10:00Z');
    expect(await outcomes(schedule)).toEqual(['missed', 'missed', 'fired']);
    const { body } = await bench.send(
      'bob',
      '/calendar?owner=team-a&from=2027-04-03T00:00:00Z&days=3',
    );
    expect(body.entries).toMatchObject([
      { skip: { kind: 'missed' } },
      { drill: {} },
      { at: '2027-04-05T10:00:00.000Z' },
    ]);
  });

  it.each([
    [
      entity('Component', 'checkout', { ownedBy: [B] }),
      /owner of checkout has changed from group:default\/team-a to group:default\/team-b/,
    ],
    [
      entity('User', 'ann', { memberOf: [B] }),
      /does not list user:default\/ann/,
    ],
  ])(
    'pauses, and tells its team, once its authority has gone (%#)',
    async (changed, message) => {
      const schedule = await bench.create();
      bench.changeCatalog(changed);
      await bench.tend('2027-03-01T10:00Z');
      expect(await outcomes(schedule)).toEqual(['not-authorised']);
      expect(await bench.read(schedule)).toMatchObject({
        nextAt: null,
        pause: { message: expect.stringMatching(message) },
      });
      expect(notified()).toMatchObject([
        {
          recipients: { entityRef: [A] },
          payload: { topic: 'Paused schedules' },
        },
      ]);
      expect(
        (await bench.send('ann', `/schedules/${schedule.id}/resume`, {}))
          .status,
      ).toBe(403);
    },
  );

  it('counts a slot that cannot be checked and a refused drill as failures, and then pauses', async () => {
    const experiment = experimentWith({
      workload: { requests: [{ headerSet: 'missing' }] },
    });
    const schedule = await bench.create({
      runs: { kind: 'experiment', experiment },
    });
    bench.isCatalogDown = true;
    await bench.tend('2027-03-01T10:00Z');
    bench.isCatalogDown = false;
    await bench.tend('2027-03-02T10:00Z');
    expect((await bench.read(schedule)).pause).toBeNull();
    await bench.replicas[0].until(await lastDrillId(schedule));
    await bench.tend();
    expect(await outcomes(schedule)).toEqual(['error', 'fired']);
    expect((await bench.read(schedule)).pause!.message).toMatch(
      /^It failed 2 times in a row. The last time: Refused/,
    );
  });

  it('holds during an open incident and Stop all, and yields to a late blackout', async () => {
    const schedule = await bench.create({
      runs: { kind: 'experiment', experiment: experimentWith() },
    });
    const upload = status =>
      bench.send(
        'root',
        '/topology/uploads/incidents/now.csv',
        `timestamp,service,type,severity,status\n${new Date(
          Date.now() - 86_400_000,
        ).toISOString()},checkout,error,high,${status}\n`,
        { 'content-type': 'application/octet-stream' },
        'PUT',
      );
    await upload('open');
    await bench.tend('2027-03-01T10:00Z');
    await upload('resolved');
    await bench.send('bob', '/stop-all', {});
    await bench.tend('2027-03-02T10:00Z');
    await bench.send('root', '/stop-all/lift', {});
    await bench.tend('2027-03-03T10:00Z');
    expect(await outcomes(schedule)).toEqual([
      'open-incident',
      'stop-all',
      'fired',
    ]);
    await bench.send(
      'root',
      '/blackouts',
      once(
        { kind: 'environment', environment: 'test' },
        '2027-03-03T00:00:00Z',
        '2027-03-04T00:00:00Z',
      ),
    );
    await bench.tend();
    expect(
      (await bench.replicas[0].until(await lastDrillId(schedule))).stopReason,
    ).toMatchObject({
      kind: 'schedule',
      message: expect.stringContaining('Freeze'),
    });
  });

  it("picks the team's riskiest service when it fires", async () => {
    const schedule = await bench.create({
      runs: { kind: 'riskiest-untested', environment: 'test' },
    });
    const { items } = (await bench.send('ann', '/plan?owner=team-a&count=1'))
      .body;
    await bench.tend('2027-03-01T10:00Z');
    expect(await bench.firings(schedule)).toMatchObject([
      { drill: { title: items[0].title } },
    ]);
    expect(notified()).toMatchObject([
      { payload: { title: `Drill starting: ${items[0].title}` } },
    ]);
    const listed = async service =>
      (await bench.send('ann', `/schedules?entityRef=${service}`)).body.total;
    expect([
      await listed('web'),
      await listed('payment'),
      await listed('stray'),
    ]).toEqual([1, 0, 0]);
  });

  it("waits for one service's first deployment without pausing, and then picks only it", async () => {
    const deployed = jest
      .spyOn(bench.world, 'deploymentOf')
      .mockReturnValue(undefined!);
    const schedule = await bench.create({
      runs: {
        kind: 'riskiest-untested',
        environment: 'test',
        entityRef: 'web',
      },
    });
    for (const day of [1, 2, 3]) await bench.tend(`2027-03-0${day}T10:00Z`);
    deployed.mockRestore();
    await bench.tend('2027-03-04T10:00Z');
    expect(await bench.firings(schedule)).toMatchObject([
      ...Array(3).fill({ skip: { kind: 'not-ready' } }),
      { drill: { entityRef: 'component:default/web' } },
    ]);
    expect(
      (await bench.send('ann', '/schedules?entityRef=checkout')).body.total,
    ).toBe(0);
  });

  it('moves on from an experiment that proved nothing', async () => {
    const schedule = await bench.create({
      runs: { kind: 'riskiest-untested', environment: 'test' },
    });
    await bench.tend('2027-03-01T10:00Z');
    await stopLastDrill(schedule);
    await bench.tend();
    await bench.tend('2027-03-02T10:00Z');
    const [first, second] = await bench.firings(schedule);
    expect(second.drill!.title).not.toBe(first.drill!.title);
  });

  const remove = ({ id }) =>
    bench.send('ann', `/schedules/${id}`, undefined, {}, 'DELETE');
  const notices = () =>
    notified().map(({ recipients, payload }) => ({
      ...payload,
      to: recipients.entityRef,
    }));

  it('lets a drill run on when its schedule is deleted, and tells of its end', async () => {
    const schedule = await bench.create({
      runs: {
        kind: 'experiment',
        experiment: experimentWith({ fault: { durationSeconds: 2 } }),
      },
    });
    const waiting = await bench.create(cron('1 10 * * *'));
    await bench.tend('2027-03-01T10:00Z');
    await bench.tend('2027-03-01T10:01Z');
    const [id, queued] = [
      await lastDrillId(schedule),
      await lastDrillId(waiting),
    ];
    await remove(waiting);
    await bench.replicas[0].until(id, ({ stage }) => stage !== 'queued');
    await remove(schedule);
    expect((await bench.send('ann', '/schedules')).body.total).toBe(0);
    expect((await bench.send('ann', `/schedules/${schedule.id}`)).status).toBe(
      404,
    );

    const report = await bench.replicas[0].until(id);
    expect(report.stopReason).toBeNull();
    expect((await bench.replicas[0].until(queued)).stopReason).toMatchObject({
      message: 'Its schedule was deleted.',
    });
    await bench.tend();
    expect(notices()).toContainEqual(
      expect.objectContaining({
        title: `Drill ${report.verdict}: ${report.title}`,
        to: [A, B],
      }),
    );
    expect(await bench.knex('schedules')).toEqual([]);
  });

  it.each([
    [
      'ann paused it.',
      ({ id }) => bench.send('ann', `/schedules/${id}/pause`, {}),
    ],
    ['ann deleted it.', remove],
    [
      'ann changed its times.',
      ({ id }) =>
        bench.send(
          'ann',
          `/schedules/${id}`,
          bench.definition({ ...cron('0 15 * * *'), revision: 0 }),
          {},
          'PUT',
        ),
    ],
    [
      'Blackout of team-b: Freeze',
      () =>
        bench.send(
          'bob',
          '/blackouts',
          once(
            { kind: 'team', owner: 'team-b' },
            '2027-03-01T00:00:00Z',
            '2027-03-02T00:00:00Z',
          ),
        ),
    ],
    ['bob stopped all drills', () => bench.send('bob', '/stop-all', {})],
  ])(
    'replaces its notice, once, for all who got it: %s',
    async (why, change) => {
      const schedule = await bench.create();
      await bench.tend('2027-03-01T09:40Z');
      await change(schedule);
      await bench.tend();
      await bench.tend();
      const told = { to: [A, B], scope: `chaos.schedule.${schedule.id}` };
      expect(
        notices().sort((a, b) => a.title.localeCompare(b.title)),
      ).toMatchObject([
        {
          ...told,
          title: `Called off: ${schedule.title}`,
          description: expect.stringContaining(`Mon 10:00 (UTC). ${why}`),
        },
        { ...told, title: `Drill on Mon 10:00 (UTC): ${schedule.title}` },
      ]);
    },
  );

  it('does not repeat a notice that still holds, and announces again after a resume', async () => {
    const { id } = await bench.create();
    await bench.tend('2027-03-01T09:40Z');
    await bench.tend('2027-03-01T09:50Z');
    expect(notices()).toHaveLength(1);
    await bench.send('ann', `/schedules/${id}/pause`, {});
    await bench.send('ann', `/schedules/${id}/resume`, {});
    await bench.tend();
    expect(
      notices().filter(({ title }) => title.startsWith('Drill on')),
    ).toHaveLength(2);
  });

  it('announces nothing and warns during Stop all, and announces once that is lifted', async () => {
    const schedule = await bench.create();
    await bench.send('bob', '/stop-all', {});
    await bench.tend('2027-03-01T09:40Z');
    expect(notices()).toEqual([]);
    expect((await bench.read(schedule)).outlook).toMatchObject({
      skip: { kind: 'stop-all' },
      firesAt: null,
    });
    await bench.send('root', '/stop-all/lift', {});
    await bench.tend();
    expect(notices()).toMatchObject([{ to: [A, B] }]);
    expect((await bench.read(schedule)).outlook).toBeUndefined();
  });

  it('announces again when an edit changes the drill but not its title', async () => {
    const { id, title } = await bench.create();
    const edit = async changes => {
      await bench.send(
        'ann',
        `/schedules/${id}`,
        bench.definition(changes),
        {},
        'PUT',
      );
      await bench.tend();
    };
    await bench.tend('2027-03-01T09:40Z');
    await edit({ name: 'Renamed', revision: 0 });
    expect(notices()).toHaveLength(1);
    const experiment = experimentWith({ fault: { durationSeconds: 2 } });
    await edit({ runs: { kind: 'experiment', experiment }, revision: 1 });
    expect(
      notices()
        .map(notice => notice.title)
        .sort(),
    ).toEqual([
      `Called off: ${title}`,
      ...Array(2).fill(`Drill on Mon 10:00 (UTC): ${title}`),
    ]);
  });

  it.each([
    ['09:50', 'Drill on'],
    ['10:00', 'Drill starting'],
  ])(
    'tells at %s, once, a team that has come into reach and one that has left it',
    async (time, start) => {
      const C = 'group:default/team-c';
      const { id } = await bench.create();
      await bench.tend('2027-03-01T09:40Z');
      await bench
        .knex('schedules')
        .where({ id })
        .update({ announced_to: `${A} ${C}` });
      for (const replica of bench.replicas) replica.notified.length = 0;
      await bench.tend(`2027-03-01T${time}Z`);
      expect(notices()).toMatchObject([
        { to: [B], title: expect.stringContaining(start) },
        { to: [C], title: expect.stringContaining('Called off') },
      ]);
    },
  );

  it("warns at once when the team's limits forbid its fault, and tells the team at the first slot", async () => {
    const schedule = await bench.create();
    const narrow = (narrowing, revision) =>
      bench.send(
        'ann',
        '/constraints?entityRef=checkout',
        { narrowing, revision },
        {},
        'PUT',
      );
    await narrow({ faults: { latency: {} } }, 0);
    const { outlook } = await bench.read(schedule);
    await bench.tend('2027-03-01T10:00Z');
    await narrow({}, 1);
    expect(outlook).toMatchObject({
      firesAt: null,
      skip: {
        kind: 'forbidden',
        message: expect.stringContaining('partition'),
      },
    });
    expect(await outcomes(schedule)).toEqual(['forbidden']);
    expect(notices()).toMatchObject([
      {
        to: [A],
        title: 'The schedule "Daily" could not run on Mon 10:00 (UTC)',
        description: outlook!.skip.message,
      },
    ]);
    expect((await bench.read(schedule)).outlook).toBeUndefined();
  });

  it('says when it next really fires', async () => {
    const workingHours = { days: ['mon', 'tue'], from: '09:00', to: '17:00' };
    expect(
      (await bench.create({ ...cron('0 3 * * sun'), workingHours })).outlook,
    ).toMatchObject({ skip: { kind: 'outside-working-hours' }, firesAt: null });
    await bench.send(
      'root',
      '/blackouts',
      once(
        { kind: 'organisation' },
        '2027-03-01T00:00:00Z',
        '2027-03-03T00:00:00Z',
      ),
    );
    expect((await bench.create({ workingHours })).outlook).toMatchObject({
      skip: { kind: 'blackout' },
      firesAt: '2027-03-08T10:00:00.000Z',
    });
  });

  it('offers no schedule, and previews none, to a group that owns no service', async () => {
    const { forbidden } = (await bench.send('root', '/schedules?owner=team-c'))
      .body;
    const preview = await bench.send(
      'root',
      '/schedule-previews',
      bench.definition({
        name: undefined,
        owner: 'team-c',
        runs: { kind: 'riskiest-untested', environment: 'test' },
      }),
    );
    expect(forbidden).toContain('owns no service');
    expect(preview.body.error.message).toContain(forbidden);
  });

  it('keeps a slot that is due while it is edited', async () => {
    const schedule = await bench.create();
    bench.setTime('2027-03-01T10:00:01Z');
    await bench.send(
      'ann',
      `/schedules/${schedule.id}`,
      { ...bench.definition({ name: 'Renamed' }), revision: 0 },
      {},
      'PUT',
    );
    await bench.tend();
    expect(await bench.read(schedule)).toMatchObject({ name: 'Renamed' });
    expect(await outcomes(schedule)).toEqual(['fired']);
  });

  it('refuses a blackout whose end cannot be stored', async () => {
    const { status, text } = await bench.send(
      'root',
      '/blackouts',
      once(
        { kind: 'organisation' },
        '2027-03-01T00:00:00Z',
        '9999-12-31T23:59:59-05:00',
      ),
    );
    expect([status, text]).toEqual([
      400,
      expect.stringContaining('window.end'),
    ]);
  });

  it('lets only the team and administrators change anything, and audits refusals', async () => {
    const { id } = await bench.create({}, 'cy');
    const change = (caller, revision) =>
      bench.send(
        caller,
        `/schedules/${id}`,
        bench.definition({ name: 'Renamed', revision }),
        {},
        'PUT',
      );
    const freeze = scope =>
      once(scope, '2027-04-01T00:00:00Z', '2027-04-02T00:00:00Z');
    const blackout = (
      await bench.send(
        'ann',
        '/blackouts',
        freeze({ kind: 'team', owner: 'team-a' }),
      )
    ).body;
    const stray = {
      runs: {
        kind: 'experiment',
        experiment: {
          ...experimentWith({ fault: { type: 'pod-kill' } }),
          target: { service: 'stray' },
        },
      },
    };
    const refused = [
      await bench.send('bob', '/schedules', bench.definition()),
      await bench.send(
        'bob',
        '/schedules',
        bench.definition({ owner: 'team-b' }),
      ),
      await bench.send(
        'root',
        '/schedules',
        bench.definition({ owner: 'team-b' }),
      ),
      await bench.send('ann', '/schedules', bench.definition(stray)),
      await bench.send('external:ci', `/schedules/${id}/pause`, {}),
      await change('bob', 0),
      await bench.send('bob', `/schedules/${id}/pause`, {}),
      await bench.send('bob', `/schedules/${id}`, undefined, {}, 'DELETE'),
      await bench.send('ann', '/blackouts', freeze({ kind: 'organisation' })),
      await bench.send(
        'bob',
        `/blackouts/${blackout.id}`,
        undefined,
        {},
        'DELETE',
      ),
    ];
    bench.denied = ['chaos.drill.schedule'];
    refused.push(await change('ann', 0));
    bench.denied = [];
    expect(refused.map(({ status }) => status)).toEqual(refused.map(() => 403));
    expect(audited().filter(event => event.endsWith('failure'))).toHaveLength(
      refused.length,
    );
    expect(
      (await bench.send('bob', '/schedules?owner=team-a')).body,
    ).toMatchObject({
      items: [{ mayEdit: false }],
      forbidden: expect.stringContaining(A),
    });
    expect([
      (await change('ann', 0)).body.name,
      (await change('root', 0)).status,
    ]).toEqual(['Renamed', 409]);
    expect(
      (await bench.send('root', `/schedules/${id}`, undefined, {}, 'DELETE'))
        .status,
    ).toBe(204);
  });

  it.each([
    [cron('0 25 * * *'), /recurrence.expression: .*out of range/],
    [cron('0 0 30 2 *'), /No date matches it\. For/],
    [{ timeZone: 'Berlin' }, /timeZone: must be an IANA/],
    [{ owner: 'user:ann' }, /owner: must be a catalog Group/],
    [{ owner: 'team-x' }, /catalog has no Group/],
    [
      {
        owner: 'team-c',
        runs: { kind: 'riskiest-untested', environment: 'test' },
      },
      /owns no service/,
    ],
    [
      { runs: { kind: 'riskiest-untested', environment: 'moon' } },
      /runs.environment/,
    ],
  ])('names what is wrong with %j', async (changes, message) => {
    const { status, body } = await bench.send(
      'root',
      '/schedules',
      bench.definition(changes),
    );
    expect([status, body.error.message]).toEqual([
      400,
      expect.stringMatching(message),
    ]);
  });

  it('keeps only the latest firings', async () => {
    const schedule = await bench.create(cron('* * * * *'));
    for (const month of ['04', '05', '06'])
      await bench.tend(`2027-${month}-01T00:00:30Z`);
    expect(
      await new FiringStore(bench.knex).latest(schedule.id, 1000),
    ).toHaveLength(FIRINGS_KEPT);
    expect((await bench.read(schedule)).nextAt).toBe(
      '2027-06-01T00:01:00.000Z',
    );
  });
});
