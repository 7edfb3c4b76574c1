import { createBackendModule } from '@backstage/backend-plugin-api';
import { chaosExtensionPoint } from '@faultline/plugin-chaos-node';
import { hookRunnerProvider } from './hookRunnerProvider';

export const chaosModuleHook = createBackendModule({
  pluginId: 'chaos',
  moduleId: 'hook',
  register(registration) {
    registration.registerInit({
      deps: { chaos: chaosExtensionPoint },
      async init({ chaos }) {
        chaos.addRunnerProvider(hookRunnerProvider);
      },
    });
  },
});
