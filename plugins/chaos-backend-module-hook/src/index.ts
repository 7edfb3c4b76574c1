export { hookRunnerProvider } from './hookRunnerProvider';
export { chaosModuleHook as default } from './module';
