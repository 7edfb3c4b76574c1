export { hostsEnvironmentProvider } from './hostsEnvironmentProvider';
export { chaosModuleHosts as default } from './module';
export { proxyRunnerProvider } from './proxy/proxyRunnerProvider';
