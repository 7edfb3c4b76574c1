export { searchModuleChaos as default } from './module';
