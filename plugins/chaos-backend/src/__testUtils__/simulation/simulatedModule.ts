import {
  BackendFeature,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { systemClock } from '@faultline/connectors';
import { chaosExtensionPoint } from '@faultline/plugin-chaos-node';
import { simulatedEnvironment } from './simulatedEnvironment';
import { World } from './World';

/** Registers the simulated world as a stranger's module would. */
export function simulatedModule(world: World): BackendFeature {
  const configured = simulatedEnvironment(world, systemClock);
  return createBackendModule({
    pluginId: 'chaos',
    moduleId: 'simulated',
    register: env =>
      env.registerInit({
        deps: { chaos: chaosExtensionPoint },
        async init({ chaos }) {
          chaos.addEnvironmentProvider({
            type: 'simulated',
            create: () => configured.environment,
          });
          chaos.addSignalSourceProvider({
            type: 'simulated',
            create: () => configured.signals,
          });
          chaos.addRunnerProvider({
            name: 'simulated',
            priority: 0,
            faults: {},
            create: () => configured.runners[0],
          });
        },
      }),
  });
}
