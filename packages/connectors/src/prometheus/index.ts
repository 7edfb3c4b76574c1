export * from './PrometheusClient';
export * from './promql';
export * from './ServiceLabels';
