export { toxiproxyRunnerProvider } from './toxiproxyRunnerProvider';
export { chaosModuleToxiproxy as default } from './module';
