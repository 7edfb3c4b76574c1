import {
  ApiBlueprint,
  createFrontendPlugin,
  PageBlueprint,
} from '@backstage/frontend-plugin-api';
import { EntityContentBlueprint } from '@backstage/plugin-catalog-react/alpha';
import { chaosApiFactory } from './api/chaosApiFactory';
import { ChaosIcon } from './components/common/ChaosIcon';
import { isChaosAvailable } from './isChaosAvailable';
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

export const chaosFrontendPlugin = createFrontendPlugin({
  pluginId: 'chaos',
  title: 'Chaos',
  icon: <ChaosIcon />,
  routes: { root: rootRouteRef, entityContent: entityContentRouteRef },
  extensions: [api, page, entityContent],
});
