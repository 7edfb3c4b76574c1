export { DrillChart } from './DrillChart';
