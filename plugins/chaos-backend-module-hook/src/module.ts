import { createBackendModule } from '@backstage/backend-plugin-api';

export const chaosModuleHook = createBackendModule({
  pluginId: 'chaos',
  moduleId: 'hook',
  register(registration) {
    registration.registerInit({ deps: {}, async init() {} });
  },
});
