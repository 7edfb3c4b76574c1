import { EnvironmentProvider } from '@faultline/plugin-chaos-node';
import { HostsEnvironment } from './HostsEnvironment';
import { readHostedServices } from './readHostedServices';

export const hostsEnvironmentProvider = {
  type: 'hosts',
  create: ({ name, config }): HostsEnvironment =>
    new HostsEnvironment(name, readHostedServices(config)),
} satisfies EnvironmentProvider;
