import { createFrontendPlugin } from '@backstage/frontend-plugin-api';

export const chaosFrontendPlugin = createFrontendPlugin({ pluginId: 'chaos' });
