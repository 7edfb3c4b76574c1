export { asyncTopology } from './AsyncDependency';
export type {
  AsyncDependencies,
  AsyncDependency,
  AsyncFacts,
} from './AsyncDependency';
export { PUBLISH_MEANINGS } from './readAsyncApi';
export type { PublishMeaning } from './readAsyncApi';
export * from './pairAsyncFacts';
export * from './readAsyncFacts';
export * from './readAsyncFiles';
