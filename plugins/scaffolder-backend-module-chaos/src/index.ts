export { scaffolderModuleChaos as default } from './module';
