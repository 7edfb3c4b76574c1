import {
  ApiBlueprint,
  createFrontendPlugin,
  PageBlueprint,
} from '@backstage/frontend-plugin-api';
import {
  EntityCardBlueprint,
  EntityContentBlueprint,
} from '@backstage/plugin-catalog-react/alpha';
import {
  SearchFilterResultTypeBlueprint,
  SearchResultListItemBlueprint,
} from '@backstage/plugin-search-react/alpha';
import { FINDING_DOCUMENT_TYPE } from '@faultline/plugin-chaos-common';
import { chaosApiFactory } from './api/chaosApiFactory';
import { ChaosIcon } from './components/common/ChaosIcon';
import { isChaosAvailable, isChaosCardAvailable } from './isChaosAvailable';
import { isFindingResult } from './isFindingResult';
import { ENTITY_TAB_PATH, entityContentRouteRef, rootRouteRef } from './routes';
import { chaosTranslationRef } from './translations/chaosTranslationRef';

const api = ApiBlueprint.make({ params: define => define(chaosApiFactory) });

const page = PageBlueprint.make({
  params: {
    path: '/chaos',
    title: chaosTranslationRef('page.chaosPage.chaos'),
    icon: <ChaosIcon />,
    routeRef: rootRouteRef,
    // The page draws its own header, so that it is the same in the legacy system.
    noHeader: true,
    loader: async () => {
      const { ChaosPage } = await import('./components/page/ChaosPage');
      return <ChaosPage />;
    },
  },
});

const entityContent = EntityContentBlueprint.make({
  params: {
    path: ENTITY_TAB_PATH,
    title: chaosTranslationRef('page.chaosPage.chaos'),
    routeRef: entityContentRouteRef,
    filter: isChaosAvailable,
    loader: async () => {
      const { EntityChaosContent } = await import(
        './components/service/EntityChaosContent'
      );
      return <EntityChaosContent />;
    },
  },
});

const entityCard = EntityCardBlueprint.make({
  params: {
    type: 'info',
    filter: isChaosCardAvailable,
    loader: async () => {
      const { EntityChaosCard } = await import(
        './components/service/EntityChaosCard'
      );
      return <EntityChaosCard />;
    },
  },
});

// An app without the search page leaves these two out.
const searchResult = SearchResultListItemBlueprint.make({
  params: {
    predicate: isFindingResult,
    component: async () =>
      (await import('./components/search/FindingSearchResultListItem'))
        .FindingSearchResultListItem,
  },
});

const searchFilter = SearchFilterResultTypeBlueprint.make({
  params: {
    value: FINDING_DOCUMENT_TYPE,
    name: 'Chaos findings',
    icon: <ChaosIcon />,
  },
});

export const chaosFrontendPlugin = createFrontendPlugin({
  pluginId: 'chaos',
  title: 'Chaos',
  icon: <ChaosIcon />,
  routes: { root: rootRouteRef, entityContent: entityContentRouteRef },
  extensions: [
    api,
    page,
    entityContent,
    entityCard,
    searchResult,
    searchFilter,
  ],
});
