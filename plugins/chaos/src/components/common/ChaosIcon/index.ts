export { ChaosIcon } from './ChaosIcon';
