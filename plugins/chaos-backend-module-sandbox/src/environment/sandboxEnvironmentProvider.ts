import { EnvironmentProvider } from '@faultline/plugin-chaos-node';
import { SandboxClient } from './SandboxClient';
import { SandboxEnvironment } from './SandboxEnvironment';

export const sandboxEnvironmentProvider: EnvironmentProvider = {
  type: 'sandbox',
  create: ({ name, config }) =>
    new SandboxEnvironment(
      name,
      SandboxClient.fromConfig(config, `chaos.environments.${name}`),
    ),
};
