import { mockServices } from '@backstage/backend-test-utils';
import { addBuiltInProviders } from '@faultline/connectors';
import { ProviderRegistry } from './platform/ProviderRegistry';
import { readSettings } from './platform/readSettings';
import { createEnvironments } from './environments/createEnvironments';

const provider = { type: 'simulated', create: () => ({}) };

async function load(chaos) {
  const config = mockServices.rootConfig({ data: { chaos } });
  const providers = new ProviderRegistry();
  addBuiltInProviders(providers);
  providers.addEnvironmentProvider(provider);
  await readSettings(config);
  await createEnvironments(
    config,
    providers,
    mockServices.logger.mock({ child: () => mockServices.logger.mock() }),
  );
}

const environment = changes => ({
  environments: { test: { type: 'simulated', ...changes } },
});

it.each([
  [
    environment({ type: 'nomad' }),
    /chaos\.environments\.test\.type: "nomad" is not one of: simulated/,
  ],
  [
    environment({ runner: 'litmus' }),
    /chaos\.environments\.test\.runner: "litmus"/,
  ],
  [
    environment({ runners: { gremlin: { teamId: 'a' } } }),
    /chaos\.environments\.test\.runners: "gremlin"/,
  ],
  [
    environment({ signals: { type: 'datadog' } }),
    /chaos\.environments\.test\.signals\.type/,
  ],
  [
    environment({ load: { type: 'k6' } }),
    /chaos\.environments\.test\.load\.type: "k6" is not one of/,
  ],
  [
    environment({ logs: { type: 'splunk' } }),
    /chaos\.environments\.test\.logs\.type: "splunk" is not one of: loki, pods, none/,
  ],
  [
    environment({ alerts: { type: 'datadog' } }),
    /chaos\.environments\.test\.alerts\.type: "datadog" is not one of: alertmanager/,
  ],
  [
    environment({ owners: [{ namespace: 'shop' }] }),
    /chaos\.environments\.test\.owners\.0\.owner/,
  ],
  [
    { drills: { baseline: { minSuccessRate: 99 } } },
    /chaos\.drills\.baseline\.minSuccessRate/,
  ],
  [{ administrators: ['group:'] }, /chaos\.administrators\.0/],
  [{ constraints: 'missing.yaml' }, /chaos\.constraints, in missing\.yaml/],
])('start-up names the wrong field in %j', async (chaos, message) => {
  await expect(load(chaos)).rejects.toThrow(message);
});

it('a type cannot be registered twice', () => {
  const providers = new ProviderRegistry();
  providers.addEnvironmentProvider(provider);
  expect(() => providers.addEnvironmentProvider(provider)).toThrow(
    /"simulated" is registered twice/,
  );
});
