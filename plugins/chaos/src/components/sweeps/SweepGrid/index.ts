export { SweepGrid } from './SweepGrid';
