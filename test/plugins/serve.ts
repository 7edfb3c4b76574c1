// Faultline beside Backstage's real plugins. Jest cannot load their authentication, so it is a process of its own.
import { createBackend } from '@backstage/backend-defaults';
import { createBackendModule } from '@backstage/backend-plugin-api';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import { systemClock } from '@faultline/connectors';
import { simulatedModule } from '../../plugins/chaos-backend/src/__testUtils__/simulation/simulatedModule';
import { World } from '../../plugins/chaos-backend/src/__testUtils__/simulation/World';

export interface Circumstances {
  /** The permissions that the policy denies to users. */
  denied: string[];
  checkoutHasProbes: boolean;
}

const now: Circumstances = { denied: [], checkoutHasProbes: false };
const world = Object.assign(new World(systemClock), { usersRate: 200 });
const deploymentOf = world.deploymentOf.bind(world);
world.deploymentOf = id =>
  id === 'ledger'
    ? undefined!
    : {
        ...deploymentOf(id),
        revision: 'v1',
        traits: { probes: id !== 'checkout' || now.checkoutHasProbes },
      };
process.on('message', changes => {
  Object.assign(now, changes);
  process.send!('changed');
});
process.on('disconnect', () => process.exit());

const backend = createBackend();
backend.add(import('@backstage/plugin-auth-backend'));
backend.add(import('@backstage/plugin-auth-backend-module-guest-provider'));
backend.add(import('@backstage/plugin-catalog-backend'));
backend.add(
  import('@backstage/plugin-catalog-backend-module-scaffolder-entity-model'),
);
backend.add(import('@backstage/plugin-permission-backend'));
backend.add(import('@backstage/plugin-scaffolder-backend'));
backend.add(import('@backstage/plugin-search-backend'));
backend.add(import('@backstage-community/plugin-tech-insights-backend'));
backend.add(
  import('@backstage-community/plugin-tech-insights-backend-module-jsonfc'),
);
backend.add(import('@faultline/plugin-chaos-backend'));
backend.add(import('@faultline/plugin-search-backend-module-chaos'));
backend.add(import('@faultline/plugin-scaffolder-backend-module-chaos'));
backend.add(import('@faultline/plugin-tech-insights-backend-module-chaos'));
backend.add(simulatedModule(world));
backend.add(
  createBackendModule({
    pluginId: 'permission',
    moduleId: 'denials',
    register: env =>
      env.registerInit({
        deps: { policy: policyExtensionPoint },
        init: async ({ policy }) =>
          policy.setPolicy({
            handle: async ({ permission }) => ({
              result: now.denied.includes(permission.name)
                ? AuthorizeResult.DENY
                : AuthorizeResult.ALLOW,
            }),
          }),
      }),
  }),
);
backend.start().then(
  () => process.send!('started'),
  error => {
    console.error(error);
    process.exit(1);
  },
);
