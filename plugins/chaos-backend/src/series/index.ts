export { createSeriesFeature } from './createSeriesFeature';
