import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { chaosExtensionPoint } from '@faultline/plugin-chaos-node';
import { AnthropicProposer } from './AnthropicProposer';

export const chaosModuleAnthropic = createBackendModule({
  pluginId: 'chaos',
  moduleId: 'anthropic',
  register(registration) {
    registration.registerInit({
      deps: {
        chaos: chaosExtensionPoint,
        config: coreServices.rootConfig,
        logger: coreServices.logger,
      },
      async init({ chaos, config, logger }) {
        const section = config.getOptionalConfig('chaos.generation.anthropic');
        if (section?.has('apiKey'))
          chaos.setProposer(AnthropicProposer.fromConfig(section));
        else if (section)
          logger.warn(
            'chaos.generation.anthropic has no apiKey, so the deterministic proposer is used.',
          );
      },
    });
  },
});
