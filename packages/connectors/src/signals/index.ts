export * from './signalSourceProviders';
export { MetricsSignalSource } from './metrics/MetricsSignalSource';
export { checkByDiscovery } from './freshnessCheck';
