import {
  coreServices,
  createBackendModule,
  readSchedulerServiceTaskScheduleDefinitionFromConfig,
  SchedulerServiceTaskScheduleDefinition,
} from '@backstage/backend-plugin-api';
import { searchIndexRegistryExtensionPoint } from '@backstage/plugin-search-backend-node/alpha';
import {
  chaosReadPermission,
  FINDING_DOCUMENT_TYPE,
} from '@faultline/plugin-chaos-common';
import { ChaosBackendClient, readPages } from '@faultline/plugin-chaos-node';
import { Readable } from 'node:stream';
import { findingDocuments } from './findingDocuments';

const SCHEDULE: SchedulerServiceTaskScheduleDefinition = {
  frequency: { minutes: 10 },
  timeout: { minutes: 15 },
  initialDelay: { seconds: 20 },
};

export const searchModuleChaos = createBackendModule({
  pluginId: 'search',
  moduleId: 'chaos',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        config: coreServices.rootConfig,
        discovery: coreServices.discovery,
        scheduler: coreServices.scheduler,
        indices: searchIndexRegistryExtensionPoint,
      },
      async init({ auth, config, discovery, scheduler, indices }) {
        const chaos = new ChaosBackendClient({ auth, discovery });
        const schedule = config.getOptionalConfig(
          'search.collators.chaos.schedule',
        );
        indices.addCollator({
          schedule: scheduler.createScheduledTaskRunner(
            schedule
              ? readSchedulerServiceTaskScheduleDefinitionFromConfig(schedule)
              : SCHEDULE,
          ),
          factory: {
            type: FINDING_DOCUMENT_TYPE,
            visibilityPermission: chaosReadPermission,
            getCollator: async () =>
              Readable.from(
                findingDocuments(
                  readPages(page => chaos.call('getFindingSummaries', page)),
                ),
              ),
          },
        });
      },
    });
  },
});
