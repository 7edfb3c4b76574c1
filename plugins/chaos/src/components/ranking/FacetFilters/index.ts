export { FacetFilters, FacetSelect } from './FacetFilters';
