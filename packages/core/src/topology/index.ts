export * from './buildTopology';
export { isServiceRef, refOf, relatedRefs } from './CatalogEntity';
export type { CatalogEntity } from './CatalogEntity';
export { normaliseName } from './normaliseName';
export { drillableDependencies } from './drillableDependencies';
export { aliasesOf } from './ServiceDirectory';
