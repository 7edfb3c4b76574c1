import { createBackendModule } from '@backstage/backend-plugin-api';
import { chaosExtensionPoint } from '@faultline/plugin-chaos-node';
import { sandboxEnvironmentProvider } from './environment/sandboxEnvironmentProvider';
import { sandboxRunnerProvider } from './runner/sandboxRunnerProvider';

export const chaosModuleSandbox = createBackendModule({
  pluginId: 'chaos',
  moduleId: 'sandbox',
  register(registration) {
    registration.registerInit({
      deps: { chaos: chaosExtensionPoint },
      async init({ chaos }) {
        chaos.addEnvironmentProvider(sandboxEnvironmentProvider);
        chaos.addRunnerProvider(sandboxRunnerProvider);
      },
    });
  },
});
