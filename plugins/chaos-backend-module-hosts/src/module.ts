import { createBackendModule } from '@backstage/backend-plugin-api';
import { chaosExtensionPoint } from '@faultline/plugin-chaos-node';
import { hostsEnvironmentProvider } from './hostsEnvironmentProvider';
import { proxyRunnerProvider } from './proxy/proxyRunnerProvider';

export const chaosModuleHosts = createBackendModule({
  pluginId: 'chaos',
  moduleId: 'hosts',
  register(registration) {
    registration.registerInit({
      deps: { chaos: chaosExtensionPoint },
      async init({ chaos }) {
        chaos.addEnvironmentProvider(hostsEnvironmentProvider);
        chaos.addRunnerProvider(proxyRunnerProvider);
      },
    });
  },
});
