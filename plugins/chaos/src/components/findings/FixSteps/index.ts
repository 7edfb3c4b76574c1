export { FixSteps } from './FixSteps';
