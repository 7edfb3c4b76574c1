export * from './files/readTraces';
export * from './sources/traceSourceProviders';
