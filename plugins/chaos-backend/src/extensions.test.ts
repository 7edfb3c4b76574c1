import { createBackendModule } from '@backstage/backend-plugin-api';
import { systemClock } from '@faultline/connectors';
import { chaosExtensionPoint } from '@faultline/plugin-chaos-node';
import { waitFor } from '@faultline/test-support';
import { simulatedEnvironment } from './__testUtils__/simulation/simulatedEnvironment';
import { experimentWith } from './__testUtils__/simulation/specOf';
import { World } from './__testUtils__/simulation/World';
import { startChaosBackend } from './__testUtils__/startChaosBackend';

/** One vendor's load, logs and alerts. Each call is noted, with the `site` of its provider's own section. */
function acmeModule(world, calls) {
  const noting = (config, methods) =>
    Object.fromEntries(
      Object.entries(methods).map(([name, method]) => [
        name,
        (...args) => {
          calls.push({ name: `${config.getString('site')} ${name}`, args });
          return method(...args);
        },
      ]),
    );
  const alerts = {
    held: async () => undefined,
    record: async ({ end }) => ({
      episodes: [],
      rules: [],
      end: end.getTime() / 1000,
    }),
  };
  return createBackendModule({
    pluginId: 'chaos',
    moduleId: 'acme',
    register: env =>
      env.registerInit({
        deps: { chaos: chaosExtensionPoint },
        async init({ chaos }) {
          chaos.addLoadProvider({
            type: 'acme',
            create: ({ config }) =>
              noting(
                config,
                simulatedEnvironment(world, systemClock).environment.load,
              ),
          });
          chaos.addLogSourceProvider({
            type: 'acme',
            create: ({ config }) =>
              noting(config, {
                logs: async ({ end }) => [{ at: +end, text: 'All is well' }],
              }),
          });
          chaos.addAlertSourceProvider({
            type: 'acme',
            create: ({ config }) => ({
              alerts: noting(config, alerts),
              silences: noting(config, {
                silence: async () => 'silence-1',
                lift: async () => {},
              }),
            }),
          });
        },
      }),
  });
}

it("drills with a stranger's load, logs, alerts and silences", async () => {
  const [world, calls] = [new World(systemClock), []];
  const backend = await startChaosBackend({
    world,
    services: [acmeModule(world, calls)],
    chaos: {
      environments: {
        test: {
          load: { type: 'acme', site: 'load' },
          logs: { type: 'acme', site: 'logs' },
          alerts: { type: 'acme', site: 'alerts' },
        },
      },
    },
  });
  const argumentsOf = name =>
    waitFor(name, () => calls.find(call => call.name === name)?.args);
  try {
    const { status, body } = await backend.send('ann', '/drills', {
      experiment: experimentWith({ fault: { durationSeconds: 2 } }),
    });
    expect(status).toBe(201);
    const report = await backend.until(body.id, each => each.diagnosis);

    expect(report.diagnosis.alerts).not.toBeNull();
    expect((await argumentsOf('load check'))[0].rps).toBe(20);
    expect((await argumentsOf('load start'))[0].drillId).toBe(body.id);
    expect((await argumentsOf('load remove'))[0]).toBe(body.id);
    expect((await argumentsOf('logs logs'))[0].deployment.namespace).toBe(
      'shop',
    );
    expect((await argumentsOf('alerts silence'))[0].drillId).toBe(body.id);
    expect((await argumentsOf('alerts lift'))[0]).toBe('silence-1');
  } finally {
    await backend.stop();
  }
});
