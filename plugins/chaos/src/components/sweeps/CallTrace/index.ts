export { CallTrace } from './CallTrace';
