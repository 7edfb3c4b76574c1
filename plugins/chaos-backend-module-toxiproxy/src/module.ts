import { createBackendModule } from '@backstage/backend-plugin-api';

export const chaosModuleToxiproxy = createBackendModule({
  pluginId: 'chaos',
  moduleId: 'toxiproxy',
  register(registration) {
    registration.registerInit({ deps: {}, async init() {} });
  },
});
