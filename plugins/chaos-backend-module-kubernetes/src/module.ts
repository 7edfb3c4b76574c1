import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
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
      deps: {
        chaos: chaosExtensionPoint,
        config: coreServices.rootConfig,
        auth: coreServices.auth,
        catalog: catalogServiceRef,
      },
      async init({ chaos, config, auth, catalog }) {
        chaos.addEnvironmentProvider(
          kubernetesEnvironmentProvider(config, { catalog, auth }),
        );
        chaos.addRunnerProvider(kubernetesRunnerProvider);
        chaos.addRunnerProvider(chaosMeshRunnerProvider);
        chaos.addRunnerProvider(litmusRunnerProvider);
      },
    });
  },
});
