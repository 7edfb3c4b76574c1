export * from './PrometheusClient';
export * from './promql';
