export { chaosFrontendPlugin as default } from './chaosFrontendPlugin';
