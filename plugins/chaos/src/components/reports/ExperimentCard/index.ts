export * from './ExperimentCard';
