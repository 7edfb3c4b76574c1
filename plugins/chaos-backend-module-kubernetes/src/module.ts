import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { chaosExtensionPoint } from '@faultline/plugin-chaos-node';
import { kubernetesEnvironmentProvider } from './environment/kubernetesEnvironmentProvider';
import { kubernetesRunnerProvider } from './runners/api/kubernetesRunnerProvider';
import { chaosMeshRunnerProvider } from './runners/chaosMesh/chaosMeshRunnerProvider';
import { litmusRunnerProvider } from './runners/litmus/litmusRunnerProvider';

export const chaosModuleKubernetes = createBackendModule({
  pluginId: 'chaos',
  moduleId: 'kubernetes',
  register(registration) {
    registration.registerInit({
      deps: { chaos: chaosExtensionPoint, config: coreServices.rootConfig },
      async init({ chaos, config }) {
        chaos.addEnvironmentProvider(kubernetesEnvironmentProvider(config));
        chaos.addRunnerProvider(kubernetesRunnerProvider);
        chaos.addRunnerProvider(chaosMeshRunnerProvider);
        chaos.addRunnerProvider(litmusRunnerProvider);
      },
    });
  },
});
