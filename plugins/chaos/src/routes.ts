import { createRouteRef } from '@backstage/core-plugin-api';

export const rootRouteRef = createRouteRef({ id: 'chaos' });
export const entityContentRouteRef = createRouteRef({
  id: 'chaos:entity-content',
});

/** Where the pages expect the tab below an entity's page, when they link to another service. */
export const ENTITY_TAB_PATH = '/chaos';
