export { chaosApiRef } from './api/ChaosApi';
export type { ChaosApi, RouteCalls, Upload } from './api/ChaosApi';
export { ChaosClient } from './api/ChaosClient';
export { chaosFrontendPlugin as default } from './chaosFrontendPlugin';
export { ChaosPage, chaosPlugin, EntityChaosContent } from './chaosPlugin';
export { ChaosIcon } from './components/common/ChaosIcon';
export { isChaosAvailable } from './isChaosAvailable';
export { chaosTranslationRef } from './translations/chaosTranslationRef';
