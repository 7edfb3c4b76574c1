export { chaosModuleHook as default } from './module';
