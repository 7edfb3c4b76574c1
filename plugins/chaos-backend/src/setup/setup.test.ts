import { mockServices } from '@backstage/backend-test-utils';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { systemClock } from '@faultline/connectors';
import { SetupCheck, SetupReport } from '@faultline/plugin-chaos-common';
import { freePort, waitFor } from '@faultline/test-support';
import { simulatedEnvironment } from '../__testUtils__/simulation/simulatedEnvironment';
import { experimentWith } from '../__testUtils__/simulation/specOf';
import { World } from '../__testUtils__/simulation/World';
import { startChaosBackend } from '../__testUtils__/startChaosBackend';
import { readSettings } from '../platform/readSettings';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { isBlocker } from './ask';
import { checkSetup } from './checkSetup';
import { sourceChecks } from './sourceChecks';

const failed = (report: SetupReport): SetupCheck[] =>
  report.groups.flatMap(({ checks }) => checks.filter(check => !check.passed));

describe('GET /setup', () => {
  it('says, with no configuration at all, that the catalog is ranked and an environment comes next', async () => {
    const backend = await startChaosBackend({ chaos: null });
    const report = await waitFor('the ranking', async () => {
      const { body } = await backend.send('bob', '/setup');
      return body.groups[0].checks[0].passed && (body as SetupReport);
    });
    await backend.stop();
    expect(report.groups[0].checks[0].message).toContain('5 services');
    expect(report.next?.check.remedy).toContain('chaos.environments');
    expect(failed(report).map(({ id, optional }) => [id, !!optional])).toEqual([
      ['environments', false],
      ['administrators', true],
      ['constraints', true],
      ['services-owned', true],
      ['source-traces', true],
      ['source-incidents', true],
    ]);
  });

  it('names a source that is down without its token, and injects nothing', async () => {
    const url = `http://127.0.0.1:${await freePort()}`;
    const backend = await startChaosBackend({
      chaos: { traces: { mesh: { type: 'jaeger', url, token: 'marker' } } },
    });
    const { body, text } = await waitFor('a failed read', async () => {
      const reply = await backend.send('ann', '/setup');
      return reply.body.next?.group === 'Sources' && reply;
    });
    await backend.stop();
    expect(body.next.check.remedy).toContain('chaos.traces.mesh');
    expect(text).not.toContain('marker');
    expect(body.groups[2].title).toBe('Environment test');
    expect(backend.world.faults.size).toBe(0);
  });

  it('is not green during Stop all, or while Alertmanager is away, whose address it names', async () => {
    const url = `http://127.0.0.1:${await freePort()}`;
    const backend = await startChaosBackend({
      chaos: { environments: { test: { alertmanager: { url } } } },
    });
    const next = async () =>
      (await backend.send('ann', '/setup')).body.next?.check;
    const away = await waitFor('the environment', async () => {
      const check = await next();
      return check?.id === 'alerts-silenced' && check;
    });
    const { alerts } = (
      await backend.send('ann', '/previews', { experiment: experimentWith() })
    ).body;
    await backend.send('bob', '/stop-all', {});
    const halted = await next();
    await backend.stop();
    expect(away.message).toContain(url);
    expect(alerts).toMatchObject({
      failure: expect.stringContaining(url),
      silenced: [],
      silences: [],
    });
    expect(halted.id).toBe('not-halted');
  });

  it.each([
    ['pending', 'Check again'],
    ['failed', 'chaos.traces.events.'],
  ] as const)('is held up by a source that is %s', (state, remedy) => {
    const [check] = sourceChecks([
      {
        kind: 'async',
        type: 'async',
        name: 'events',
        state,
        readAt: null,
        summary: '',
        warnings: [],
        error: 'Gone.',
      },
    ]);
    expect([isBlocker(check), check.remedy]).toEqual([
      true,
      expect.stringContaining(remedy),
    ]);
  });

  it('is refused to whom the policy denies reading', async () => {
    const backend = await startChaosBackend({
      services: [
        mockServices.permissions.factory({ result: AuthorizeResult.DENY }),
      ],
    });
    const { status } = await backend.send('ann', '/setup');
    await backend.stop();
    expect(status).toBe(403);
  });
});

describe('an environment', () => {
  const down = async (): Promise<never> => {
    throw new Error('Connection refused');
  };
  const absent = { id: 'engine', passed: false, optional: true, message: '' };

  async function check(
    change: (configured: ConfiguredEnvironment, world: World) => unknown,
    clock = systemClock,
  ): Promise<SetupReport> {
    const world = new World(systemClock);
    const configured = simulatedEnvironment(world, systemClock);
    change(configured, world);
    const config = mockServices.rootConfig();
    const services = ['web', 'checkout'].map(id => ({
      id,
      entityRef: `component:default/${id}`,
      owner: 'group:default/team-a',
    }));
    return checkSetup({
      config,
      context: {
        clock,
        safety: { halt: async () => null, locks: async () => [] },
        settings: await readSettings(config),
        environments: new Map([['test', configured]]),
      },
      ranking: {
        places: async () => [],
        statuses: async () => [],
        topology: async () => ({ services }),
      },
    });
  }

  it('passes when everything answers', async () => {
    const { next, groups } = await check(() => {});
    expect(next).toBeUndefined();
    expect(groups[2].checks.map(({ id, passed }) => passed && id)).toEqual([
      'services-found',
      'runner-answers',
      'replicas-ready',
      'owner-matches',
      'signals-fresh',
    ]);
  });

  it.each<
    [
      string,
      (configured: ConfiguredEnvironment, world: World) => unknown,
      RegExp,
    ]
  >([
    [
      'environment-answers',
      configured => (configured.environment.checkSetup = down),
      /Connection refused.*chaos\.environments\.test\./,
    ],
    [
      'services-found',
      (_, world) => (world.cluster = 'throws'),
      /For web: The cluster refused/,
    ],
    [
      'services-found',
      configured => (configured.environment.find = async () => undefined),
      /None of the catalog's services.*kubernetes-id/,
    ],
    [
      'runner-present',
      configured => (configured.runners = []),
      /test\.runners/,
    ],
    [
      'runner-answers',
      configured => (configured.runners[0].listLeftovers = down),
      /Runner simulated.*test\.runners\.simulated/,
    ],
    [
      'runner-present',
      configured => {
        configured.defaultRunner = 'engine';
        configured.runners.push({
          name: 'engine',
          checkSetup: async () => [absent],
        });
      },
      /The chosen runner, engine, is not present/,
    ],
    [
      'owner-matches',
      configured =>
        configured.owners.push({ namespace: 'shop', owner: 'team-b' }),
      /web and checkout.*belongs to team-b.*faultline\/owner/,
    ],
    ['signals-fresh', configured => delete configured.signals, /test\.signals/],
    [
      'signals-fresh',
      (_, world) => (world.signals = 'throws'),
      /web and checkout.*Prometheus refused/,
    ],
  ])('is held up by %s (%#)', async (id, change, words) => {
    const { next } = await check(change);
    expect(next?.check.id).toBe(id);
    expect(`${next?.check.message} ${next?.check.remedy}`).toMatch(words);
  });

  it('is content with the logs and traces of any one service', async () => {
    const span = { traceId: '1', id: '1', operation: '', start: 1, seconds: 1 };
    const report = await check(configured => {
      configured.telemetry = {
        logs: async ({ deployment }) =>
          deployment.name === 'checkout' ? [{ at: 0, text: 'up' }] : [],
        spans: async ({ service }) =>
          service === 'checkout' ? [{ ...span, service }] : [],
      };
    });
    expect(report.groups[2].checks.slice(-2)).toMatchObject([
      { passed: true, message: 'The logs of checkout were found.' },
      { passed: true, message: 'The traces of checkout were found.' },
    ]);
  });

  it('fails a source that never answers', async () => {
    const hurried = {
      ...systemClock,
      after: (_: number, action: () => void) => {
        // By turns of the event loop, so that a busy machine times nothing else out.
        let turns = 100;
        let turn = setImmediate(function wait() {
          if (--turns === 0) action();
          else turn = setImmediate(wait);
        });
        return () => clearImmediate(turn);
      },
    };
    const { next } = await check(
      (_, world) => (world.signals = 'hangs'),
      hurried,
    );
    expect(next?.check.message).toMatch(/no fresh signals.*No answer came/);
  });

  it.each<
    [string, (configured: ConfiguredEnvironment, world: World) => unknown]
  >([
    [
      'runner-answers',
      configured =>
        configured.runners.push({ name: 'spare', listLeftovers: down }),
    ],
    ['replicas-ready', (_, world) => (world.target.ready = 0)],
    ['logs-readable', configured => (configured.telemetry = { logs: down })],
    [
      'logs-readable',
      configured => (configured.telemetry = { logs: async () => [] }),
    ],
    ['traces-readable', configured => (configured.telemetry = { spans: down })],
    [
      'traces-readable',
      configured => (configured.telemetry = { spans: async () => [] }),
    ],
    [
      'alerts-readable',
      configured =>
        (configured.telemetry = { alerts: { held: down, record: down } }),
    ],
  ])('reports %s, without which other drills still run', async (id, change) => {
    const { next, groups } = await check(change);
    expect(next).toBeUndefined();
    expect(groups[2].checks.filter(({ passed }) => !passed)).toEqual([
      expect.objectContaining({ id, remedy: expect.any(String) }),
    ]);
  });
});
