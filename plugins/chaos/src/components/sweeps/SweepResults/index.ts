export { SweepResults } from './SweepResults';
