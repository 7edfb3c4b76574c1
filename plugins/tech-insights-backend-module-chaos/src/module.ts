import { techInsightsFactRetrieversExtensionPoint } from '@backstage-community/plugin-tech-insights-node';
import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { chaosFactRetriever } from './chaosFactRetriever';

const CADENCE_KEY = `techInsights.factRetrievers.${chaosFactRetriever.id}.cadence`;

export const techInsightsModuleChaos = createBackendModule({
  pluginId: 'tech-insights',
  moduleId: 'chaos',
  register(env) {
    env.registerInit({
      deps: {
        config: coreServices.rootConfig,
        logger: coreServices.logger,
        retrievers: techInsightsFactRetrieversExtensionPoint,
      },
      async init({ config, logger, retrievers }) {
        retrievers.addFactRetrievers({ chaosFactRetriever });
        // Tech Insights leaves such a retriever out without a word.
        if (!config.has(CADENCE_KEY))
          logger.warn(
            `Faultline's facts are not collected. Set ${CADENCE_KEY}, such as to "0 * * * *".`,
          );
      },
    });
  },
});
