import {
  createComponentExtension,
  createPlugin,
  createRoutableExtension,
} from '@backstage/core-plugin-api';
import { createSearchResultListItemExtension } from '@backstage/plugin-search-react';
import { chaosApiFactory } from './api/chaosApiFactory';
import { isFindingResult } from './isFindingResult';
import { entityContentRouteRef, rootRouteRef } from './routes';

/** The plugin for the legacy frontend system. */
export const chaosPlugin = createPlugin({
  id: 'chaos',
  apis: [chaosApiFactory],
  routes: { root: rootRouteRef, entityContent: entityContentRouteRef },
});

/** The catalog-wide page, for a route of a legacy app. */
export const ChaosPage = chaosPlugin.provide(
  createRoutableExtension({
    name: 'ChaosPage',
    mountPoint: rootRouteRef,
    component: async () =>
      (await import('./components/page/ChaosPage')).ChaosPage,
  }),
);

/** The Chaos tab, for an `EntityLayout.Route` with the path `/chaos` in a legacy app. */
export const EntityChaosContent = chaosPlugin.provide(
  createRoutableExtension({
    name: 'EntityChaosContent',
    mountPoint: entityContentRouteRef,
    component: async () =>
      (await import('./components/service/EntityChaosContent'))
        .EntityChaosContent,
  }),
);

/** A service's score, gate, open findings and last drill, for its overview page in a legacy app. */
export const EntityChaosCard = chaosPlugin.provide(
  createComponentExtension({
    name: 'EntityChaosCard',
    component: {
      lazy: async () =>
        (await import('./components/service/EntityChaosCard')).EntityChaosCard,
    },
  }),
);

/** A finding, for the `SearchResult` of a legacy app. */
export const FindingSearchResultListItem = chaosPlugin.provide(
  createSearchResultListItemExtension({
    name: 'FindingSearchResultListItem',
    predicate: isFindingResult,
    component: async () =>
      (await import('./components/search/FindingSearchResultListItem'))
        .FindingSearchResultListItem,
  }),
);
