export * from './signalSourceProviders';
