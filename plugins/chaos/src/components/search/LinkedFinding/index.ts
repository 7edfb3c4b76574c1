export { LinkedFinding } from './LinkedFinding';
