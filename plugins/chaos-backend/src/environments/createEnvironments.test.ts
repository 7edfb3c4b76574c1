import { mockServices } from '@backstage/backend-test-utils';
import { addBuiltInProviders } from '@faultline/connectors';
import { ProviderRegistry } from '../platform/ProviderRegistry';
import { createEnvironments } from './createEnvironments';

class OwnEnvironment {
  name = 'test';
  load = { own: true };
  #line = { at: 1, text: 'from a pod' };
  async find() {}
  async check() {}
  async get() {}
  async logs() {
    return [this.#line];
  }
}

async function configure(section, register = _providers => {}) {
  const providers = new ProviderRegistry();
  addBuiltInProviders(providers);
  providers.addEnvironmentProvider({
    type: 'own',
    create: () => new OwnEnvironment(),
  });
  register(providers);
  const environments = await createEnvironments(
    mockServices.rootConfig({
      data: { chaos: { environments: { test: { type: 'own', ...section } } } },
    }),
    providers,
    mockServices.rootLogger(),
  );
  return environments.get('test');
}

// Building an environment contacts nothing.
const url = 'http://127.0.0.1:1';
const prometheus = { type: 'prometheus', url };

it.each([
  [{}, []],
  [{ signals: prometheus }, []],
  [{ rules: { url } }, ['alerts', 'proposeRule']],
  [{ alertmanager: { url } }, ['silences']],
  [
    { alertmanager: { url }, signals: [{ type: 'probes' }, prometheus] },
    ['alerts', 'proposeRule', 'silences'],
  ],
])('%j gives of alerts: %j', async (section, expected) => {
  const { telemetry, silences } = await configure(section);
  const parts = { ...telemetry, silences };
  expect(
    ['alerts', 'proposeRule', 'silences'].filter(name => parts[name]),
  ).toEqual(expected);
});

it.each([{}, { logs: { type: 'pods' } }])(
  "%j reads the environment's own logs",
  async section => {
    const { telemetry } = await configure(section);
    expect(await telemetry.logs()).toEqual([{ at: 1, text: 'from a pod' }]);
  },
);

it('reads no logs for `none`, and takes a section with no type for Loki', async () => {
  const { telemetry } = await configure({ logs: { type: 'none' } });
  expect(telemetry.logs).toBeUndefined();
  await expect(configure({ logs: { tenant: 'a' } })).rejects.toThrow(
    'test.logs.url',
  );
});

it("keeps the environment's own load where `load` names no type", async () => {
  const { environment } = await configure({ load: { urls: { web: url } } });
  expect(environment.load).toEqual({ own: true });
});

it('gives providers the environment itself, and drills the one with the configured load', async () => {
  const [given, driver] = [[], { own: false }];
  const { environment } = await configure(
    { load: { type: 'other' } },
    providers => {
      providers.addLoadProvider({
        type: 'other',
        create: options => given.push(options.environment) && driver,
      });
      providers.addRunnerProvider({
        name: 'any',
        create: options => void given.push(options.environment),
      });
    },
  );
  expect(given).toEqual(Array(2).fill(expect.any(OwnEnvironment)));
  expect(given[1].load).toEqual({ own: true });
  expect(environment.load).toBe(driver);
  expect(await environment.logs()).toHaveLength(1);
});
