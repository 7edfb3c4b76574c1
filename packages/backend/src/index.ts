import { createBackend } from '@backstage/backend-defaults';

const backend = createBackend();

backend.add(import('@backstage/plugin-app-backend'));
backend.add(import('@backstage/plugin-auth-backend'));
backend.add(import('@backstage/plugin-auth-backend-module-guest-provider'));
backend.add(import('@backstage/plugin-catalog-backend'));
backend.add(import('@backstage/plugin-mcp-actions-backend'));
backend.add(import('@backstage/plugin-notifications-backend'));
backend.add(import('@backstage/plugin-search-backend'));
backend.add(import('@backstage/plugin-search-backend-module-catalog'));
backend.add(import('@backstage/plugin-signals-backend'));
backend.add(import('@backstage/plugin-permission-backend'));
backend.add(
  import('@backstage/plugin-permission-backend-module-allow-all-policy'),
);

backend.add(import('@faultline/plugin-chaos-backend'));
backend.add(import('@faultline/plugin-chaos-backend-module-anthropic'));
backend.add(import('@faultline/plugin-chaos-backend-module-gremlin'));
backend.add(import('@faultline/plugin-chaos-backend-module-hook'));
backend.add(import('@faultline/plugin-chaos-backend-module-hosts'));
backend.add(import('@faultline/plugin-chaos-backend-module-kubernetes'));
backend.add(import('@faultline/plugin-chaos-backend-module-sandbox'));
backend.add(import('@faultline/plugin-chaos-backend-module-toxiproxy'));
backend.add(import('@faultline/plugin-search-backend-module-chaos'));

backend.start().catch(error => {
  // Otherwise it would keep listening, and never be ready.
  console.error(error);
  process.exit(1);
});
