import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { scaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';
import { createScheduleAction } from './createScheduleAction';

export const scaffolderModuleChaos = createBackendModule({
  pluginId: 'scaffolder',
  moduleId: 'chaos',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        discovery: coreServices.discovery,
        scaffolder: scaffolderActionsExtensionPoint,
      },
      async init({ scaffolder, ...services }) {
        scaffolder.addActions(createScheduleAction(services));
      },
    });
  },
});
