export { hostsEnvironmentProvider } from './hostsEnvironmentProvider';
export { chaosModuleHosts as default } from './module';
