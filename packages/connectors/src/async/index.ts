export { asyncTopology } from './AsyncDependency';
export type { AsyncDependencies, AsyncDependency } from './AsyncDependency';
export { PUBLISH_MEANINGS } from './readAsyncApi';
export type { PublishMeaning } from './readAsyncApi';
export * from './readAsyncDocuments';
