export { DrillView } from './DrillView';
