import { SignalSourceProvider } from '@faultline/plugin-chaos-node';
import { MetricsSignalSource } from '../systems/metrics/MetricsSignalSource';
import { ProbeSignalSource } from '../systems/probes/ProbeSignalSource';
import { PrometheusSignalSource } from '../systems/prometheus/signals/PrometheusSignalSource';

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
