export { createSchedulesFeature } from './createSchedulesFeature';
