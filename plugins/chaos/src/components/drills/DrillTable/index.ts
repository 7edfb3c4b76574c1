export { DrillTable } from './DrillTable';
