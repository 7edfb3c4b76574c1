export * from './buildTopology';
export { relatedRefs } from './CatalogEntity';
export type { CatalogEntity } from './CatalogEntity';
export { normaliseName } from './normaliseName';
