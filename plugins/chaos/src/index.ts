export { chaosApiRef } from './api/ChaosApi';
export type { ChaosApi, RouteCalls, Upload } from './api/ChaosApi';
export { ChaosClient } from './api/ChaosClient';
export { chaosFrontendPlugin as default } from './chaosFrontendPlugin';
export {
  ChaosPage,
  chaosPlugin,
  EntityChaosCard,
  EntityChaosContent,
  FindingSearchResultListItem,
} from './chaosPlugin';
export { ChaosIcon } from './components/common/ChaosIcon';
export type { FindingSearchResultListItemProps } from './components/search/FindingSearchResultListItem';
export { isChaosAvailable, isChaosCardAvailable } from './isChaosAvailable';
export { chaosTranslationRef } from './translations/chaosTranslationRef';
