export { FacetFilters } from './FacetFilters';
