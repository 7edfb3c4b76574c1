import { ReplicaBound } from '@faultline/plugin-chaos-common';
import { testPeer } from '@faultline/plugin-chaos-node/testUtils';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { targetChecks } from './targetChecks';

const configured = {
  environment: { name: 'test' },
  owners: [],
} as unknown as ConfiguredEnvironment;

it.each<[ReplicaBound, boolean]>([
  ['all', true],
  [{ percent: 50 }, false],
])('claims no count of unlisted replicas under the bound %j', (bound, fits) => {
  const { service, deployment } = testPeer('cart', ['cart']);
  const checks = targetChecks(
    configured,
    { service, deployment: { ...deployment, replicasUnknown: true } },
    bound,
  ).filter(({ id }) => id.startsWith('replicas'));
  expect(checks.map(({ passed }) => passed)).toEqual([true, fits]);
  expect(JSON.stringify(checks)).not.toMatch(/1 replica|Run more/);
});
