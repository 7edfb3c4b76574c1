export { StageSteps } from './StageSteps';
