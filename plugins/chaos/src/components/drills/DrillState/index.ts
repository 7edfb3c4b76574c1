export { DrillState } from './DrillState';
