export { ExperimentFields } from './ExperimentFields';
