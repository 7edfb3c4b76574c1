import '@backstage/cli/asset-types';
import '@backstage/ui/css/styles.css';
import { createApp } from '@backstage/frontend-defaults';
import catalogPlugin from '@backstage/plugin-catalog/alpha';
import notificationsPlugin from '@backstage/plugin-notifications/alpha';
import searchPlugin from '@backstage/plugin-search/alpha';
import signalsPlugin from '@backstage/plugin-signals/alpha';
import chaosPlugin from '@faultline/plugin-chaos';
import { createRoot } from 'react-dom/client';
import './portal.css';
import { portalModule } from './portalModule';

const app = createApp({
  features: [
    chaosPlugin,
    catalogPlugin,
    notificationsPlugin,
    searchPlugin,
    signalsPlugin,
    portalModule,
  ],
});

createRoot(document.getElementById('root')!).render(app.createRoot());
