import { systemClock } from '@faultline/connectors';
import { World } from '../__testUtils__/simulation/World';
import { hasRolledOut, runsWith } from './rollouts';

const running = changes => ({
  ...new World(systemClock).deploymentOf('checkout'),
  revision: 'old',
  ...changes,
});

it.each([
  [{ type: 'replicas', replicas: 2 }, {}, true],
  [{ type: 'replicas', replicas: 3 }, { revision: 'new' }, false],
  [{ type: 'replicas', replicas: 3 }, { desiredReplicas: 3 }, false],
  [{ type: 'replicas', replicas: 2 }, { replicasUnknown: true }, undefined],
  [{ type: 'disruption-budget' }, { traits: { disruptionBudget: true } }, true],
  [
    { type: 'disruption-budget' },
    { traits: { disruptionBudget: false } },
    false,
  ],
  [
    { type: 'readiness-probe' },
    { revision: 'new', traits: { probes: false } },
    false,
  ],
  [
    { type: 'spread', over: 'zones' },
    { traits: { spreadOverNodes: true } },
    false,
  ],
  [{ type: 'spread', over: 'zones' }, { revision: 'new' }, true],
  [{ type: 'grace-period' }, {}, false],
  [{ type: 'grace-period' }, { revision: 'new' }, true],
  [
    { type: 'grace-period' },
    { revision: 'new', rolloutInProgress: true },
    false,
  ],
  [{ type: 'grace-period' }, { revision: undefined }, undefined],
])('%j with %j has rolled out: %s', (fix, changes, expected) => {
  expect(runsWith(fix, running(changes), 'old')).toBe(expected);
});

it.each([
  [{ type: 'alert-rule', name: 'Errors' }, ['Other', 'Errors'], true],
  [{ type: 'alert-rule', name: 'Errors' }, ['Other'], false],
  [{ type: 'alert-rule', name: 'Errors' }, undefined, undefined],
  [{ type: 'mesh-timeout' }, [], undefined],
])('%j with the rules %j is in force: %s', async (fix, names, expected) => {
  const rules = names?.map(name => ({ name }));
  const configured = {
    environment: { find: async () => running({ revision: 'new' }) },
    telemetry: { alerts: rules && { record: async () => ({ rules }) } },
  };
  const parts = {
    context: { clock: systemClock, environments: new Map([['a', configured]]) },
    experiments: { serviceByRef: async () => ({}) },
  };
  expect(await hasRolledOut(parts, { environment: 'a' }, fix, 'old')).toBe(
    expected,
  );
});
