import { systemClock } from '@faultline/connectors';
import { World } from '../__testUtils__/simulation/World';
import { hasRolledOut, runsWith } from './rollouts';

const running = changes => ({
  ...new World(systemClock).deploymentOf('checkout'),
  ...changes,
});

it.each([
  [{ type: 'replicas', replicas: 2 }, {}, true],
  [{ type: 'replicas', replicas: 3 }, {}, false],
  [
    { type: 'replicas', replicas: 2 },
    { definition: { minReplicas: 1 } },
    false,
  ],
  [{ type: 'replicas', replicas: 3 }, { desiredReplicas: 3 }, false],
  [{ type: 'replicas', replicas: 2 }, { replicasUnknown: true }, undefined],
  [{ type: 'disruption-budget' }, { traits: { disruptionBudget: true } }, true],
  [
    { type: 'disruption-budget' },
    { traits: { disruptionBudget: false } },
    false,
  ],
  [{ type: 'readiness-probe' }, { traits: { probes: false } }, false],
  [
    { type: 'spread', over: 'zones' },
    {
      revision: 'new',
      traits: { spreadOverZones: true },
      definition: { spreadOver: ['nodes'] },
    },
    false,
  ],
  [
    { type: 'spread', over: 'zones' },
    { definition: { spreadOver: ['zones'] } },
    true,
  ],
  [
    { type: 'grace-period' },
    { revision: 'new', definition: { abrupt: {} } },
    false,
  ],
  [{ type: 'grace-period' }, { definition: {} }, true],
  [
    { type: 'grace-period' },
    { definition: {}, rolloutInProgress: true },
    false,
  ],
  [{ type: 'grace-period' }, {}, undefined],
])('%j with %j has rolled out: %s', (fix, changes, expected) => {
  expect(runsWith(fix, running(changes))).toBe(expected);
});

const RULE = {
  type: 'alert-rule',
  name: 'Errors',
  yaml: '- alert: Errors\n  expr: absent(up{namespace="shop", job="cart"})\n',
};
// As Prometheus gives it back.
const loaded = (name, job) => ({
  name,
  query: `absent(up{job="${job}",namespace="shop"})`,
});

it.each([
  [RULE, [loaded('Other', 'cart'), loaded('Errors', 'cart')], true],
  [RULE, [loaded('Other', 'cart')], false],
  [RULE, [loaded('Errors', 'cart-worker')], false],
  [RULE, undefined, undefined],
  [{ type: 'mesh-timeout' }, [], undefined],
])('%j with the rules %j is in force: %s', async (fix, rules, expected) => {
  const configured = {
    environment: { find: async () => running({}) },
    telemetry: { alerts: rules && { record: async () => ({ rules }) } },
  };
  const parts = {
    context: { clock: systemClock, environments: new Map([['a', configured]]) },
    experiments: { serviceByRef: async () => ({}) },
  };
  expect(await hasRolledOut(parts, { environment: 'a' }, fix)).toBe(expected);
});
