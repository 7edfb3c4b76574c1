import { createBackendModule } from '@backstage/backend-plugin-api';
import { chaosExtensionPoint } from '@faultline/plugin-chaos-node';
import { gremlinRunnerProvider } from './gremlinRunnerProvider';

export const chaosModuleGremlin = createBackendModule({
  pluginId: 'chaos',
  moduleId: 'gremlin',
  register(registration) {
    registration.registerInit({
      deps: { chaos: chaosExtensionPoint },
      async init({ chaos }) {
        chaos.addRunnerProvider(gremlinRunnerProvider);
      },
    });
  },
});
