import { SignalSourceProvider } from '@faultline/plugin-chaos-node';
import { MetricsSignalSource } from './metrics/MetricsSignalSource';
import { ProbeSignalSource } from './probes/ProbeSignalSource';
import { PrometheusSignalSource } from './prometheus/PrometheusSignalSource';

export const signalSourceProviders: SignalSourceProvider[] = [
  {
    type: 'prometheus',
    create: ({ config, environment }) =>
      new PrometheusSignalSource(config, environment),
  },
  {
    type: 'metrics',
    create: ({ config, environment }) =>
      new MetricsSignalSource(config, environment),
  },
  {
    type: 'probes',
    create: ({ config, environment }) =>
      new ProbeSignalSource(config, environment),
  },
];
