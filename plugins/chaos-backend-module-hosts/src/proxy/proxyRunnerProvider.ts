import { readHttpOptions } from '@faultline/connectors/http';
import { RunnerProvider } from '@faultline/plugin-chaos-node';
import { ProxyClient } from './ProxyClient';
import { PROXY_FAULTS, ProxyRunner } from './ProxyRunner';

export const proxyRunnerProvider: RunnerProvider = {
  name: 'proxy',
  faults: PROXY_FAULTS,
  priority: 45,
  create: ({ config }) =>
    config && new ProxyRunner(new ProxyClient(readHttpOptions(config))),
};
