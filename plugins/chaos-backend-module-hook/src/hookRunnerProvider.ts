import { configError } from '@faultline/connectors/http';
import { RunnerProvider } from '@faultline/plugin-chaos-node';
import { HookEndpoint } from './HookEndpoint';
import { HOOK_FAULTS } from './hookFaults';
import { HookRunner } from './HookRunner';

export const hookRunnerProvider: RunnerProvider = {
  name: 'hook',
  faults: HOOK_FAULTS,
  priority: 50,
  create({ config, environment }) {
    if (!config) return undefined;
    const endpoints = new Map<string, HookEndpoint>();
    for (const section of config.getConfigArray('endpoints')) {
      const endpoint = new HookEndpoint(section);
      if (endpoints.has(endpoint.service))
        throw configError(section, 'service', 'has an endpoint already');
      endpoints.set(endpoint.service, endpoint);
    }
    return new HookRunner(environment, endpoints);
  },
};
