import { ConfigReader } from '@backstage/config';
import { MetricsSignalSource, systemClock } from '@faultline/connectors';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import { simulatedEnvironment } from '../__testUtils__/simulation/simulatedEnvironment';
import { Simulation } from '../__testUtils__/simulation/Simulation';
import { experimentWith, specOf } from '../__testUtils__/simulation/specOf';
import { World } from '../__testUtils__/simulation/World';
import { startChaosBackend } from '../__testUtils__/startChaosBackend';
import { CombinedSignalSource } from './CombinedSignalSource';

/** A real source that finds the pages of only some services. */
function sourceFor(simulation, ids) {
  const { environment } = simulatedEnvironment(
    simulation.world,
    simulation.clock,
  );
  const get = async (request, signal) =>
    ids.includes(request.deployment.service)
      ? environment.get(request, signal)
      : { status: 404, body: '' };
  return new MetricsSignalSource(
    new ConfigReader({}),
    { ...environment, get },
    simulation.clock,
  );
}

function simulate(sourcesOf, { step = {}, runner = {}, world = {} } = {}) {
  const configured = {};
  const simulation = new Simulation({
    spec: specOf(undefined, { crossingShare: 0, ...step }),
    configured,
  });
  Object.assign(simulation.world, { dialect: 'flask', ...world });
  const sources = sourcesOf(simulation);
  const [usual] = simulatedEnvironment(
    simulation.world,
    simulation.clock,
  ).runners;
  Object.assign(configured, {
    runners: [{ ...usual, ...runner }],
    signals:
      sources.length > 1
        ? new CombinedSignalSource(sources, simulation.clock)
        : sources[0],
  });
  return simulation;
}

describe('several sources', () => {
  const both = simulation => [
    sourceFor(simulation, ['checkout', 'payment']),
    sourceFor(simulation, ['web']),
  ];

  it('each read the services that they see', async () => {
    const run = errorRate =>
      simulate(both, { world: { purchases: { rate: 2, errorRate } } }).run();
    expect(await run(0)).toMatchObject({
      verdict: 'passed',
      coverage: { read: ['checkout', 'web'] },
    });
    expect((await run(1)).summary).toMatch(
      /^Failed: success rate at web .*GET \/purchase/,
    );
  });

  it('leave to probes only what nothing else reads, and say so', async () => {
    const probes = simulation => {
      const { world, clock } = simulation;
      return {
        ...simulatedEnvironment(Object.create(world, { dialect: {} }), clock)
          .signals,
        synthetic: true,
      };
    };
    const report = await simulate(each => [
      probes(each),
      sourceFor(each, ['checkout', 'payment']),
    ]).run();
    expect(report.summary).toMatch(
      /^Passed, but the real traffic of web could not be read/,
    );
    expect(report.coverage.limits).toEqual([
      'Probes show only that web answers.',
    ]);
  });
});

describe('an edge whose calls nothing counts', () => {
  const callersOnly = simulation => [
    sourceFor(simulation, ['web', 'checkout']),
  ];
  const runner = { countsHits: false };

  it('is refused before the baseline, with the missing signal named', async () => {
    const simulation = simulate(callersOnly, { runner });
    expect((await simulation.run()).summary).toMatch(
      /^Refused: nothing counts the calls from checkout to payment: checkout has no client metrics for them, payment has no request metrics/,
    );
    expect(simulation.samples).toEqual([]);
  });

  it('is drilled where it leads to a store, and can fail but not pass unseen', async () => {
    const step = { callee: { isStore: true } };
    const run = errorRate =>
      simulate(callersOnly, {
        runner,
        step,
        world: { harm: { errorRate, latencyMs: 0 } },
      }).run();
    expect((await run(0.2)).verdict).toBe('failed');
    const { summary, recommendations } = await run(0);
    expect(summary).toMatch(
      /^Inconclusive: nothing counts the calls to payment/,
    );
    expect(recommendations.join()).not.toMatch(/Raise the rate/);
  });
});

it('refuses a drill whose source sees nothing of its reach', async () => {
  expect((await simulate(each => [sourceFor(each, [])]).run()).summary).toMatch(
    /^Refused: .*answered HTTP 404/,
  );
});

describeDatabases("an owner's correction", connect => {
  it('shows in the preview and the set-up check, until it is taken back', async () => {
    const world = Object.assign(new World(systemClock), {
      dialect: 'own-words',
    });
    const backend = await startChaosBackend({ world, knex: await connect() });
    const correction = {
      counter: 'shop_request_seconds_count',
      statusLabel: 'result',
      failureValues: ['red'],
    };
    const correct = (caller, changes = {}) =>
      backend.send(
        caller,
        '/signals/correction',
        { service: 'web', environment: 'test', correction, ...changes },
        {},
        'PUT',
      );
    const shown = async () => {
      const preview = await backend.send('bob', '/previews', {
        experiment: experimentWith(),
      });
      const setup = await backend.send('bob', '/setup');
      return [preview.body, setup.body.groups.at(-1)].map(
        ({ signals }) =>
          signals.services.find(({ service }) => service === 'web').state,
      );
    };
    try {
      expect(await shown()).toEqual(['unrecognised', 'unrecognised']);
      expect((await correct('bob')).status).toBe(403);
      expect((await correct('ann', { environment: 'moon' })).status).toBe(400);
      expect(
        (await correct('ann', { correction: { counter: 'a} or up{' } })).status,
      ).toBe(400);
      expect((await correct('ann')).status).toBe(200);
      expect((await correct('ann')).status).toBe(200);
      expect(await shown()).toEqual(['measured', 'measured']);
      await correct('ann', { correction: null });
      expect(await shown()).toEqual(['unrecognised', 'unrecognised']);
      expect(
        backend.audited
          .filter(({ eventId }) => eventId === 'signal-correct')
          .map(({ outcome }) => outcome),
      ).toEqual(['failure', 'success', 'success', 'success']);
    } finally {
      await backend.stop();
    }
  });
});
