import { createBackendModule } from '@backstage/backend-plugin-api';
import { chaosExtensionPoint } from '@faultline/plugin-chaos-node';
import { toxiproxyRunnerProvider } from './toxiproxyRunnerProvider';

export const chaosModuleToxiproxy = createBackendModule({
  pluginId: 'chaos',
  moduleId: 'toxiproxy',
  register(registration) {
    registration.registerInit({
      deps: { chaos: chaosExtensionPoint },
      async init({ chaos }) {
        chaos.addRunnerProvider(toxiproxyRunnerProvider);
      },
    });
  },
});
