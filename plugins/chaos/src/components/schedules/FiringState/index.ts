export { FiringState } from './FiringState';
