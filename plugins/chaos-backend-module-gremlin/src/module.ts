import { createBackendModule } from '@backstage/backend-plugin-api';

export const chaosModuleGremlin = createBackendModule({
  pluginId: 'chaos',
  moduleId: 'gremlin',
  register(registration) {
    registration.registerInit({ deps: {}, async init() {} });
  },
});
