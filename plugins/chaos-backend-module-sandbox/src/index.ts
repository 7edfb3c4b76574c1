export { sandboxEnvironmentProvider } from './environment/sandboxEnvironmentProvider';
export { chaosModuleSandbox as default } from './module';
export { sandboxRunnerProvider } from './runner/sandboxRunnerProvider';
