export { chaosModuleGremlin as default } from './module';
