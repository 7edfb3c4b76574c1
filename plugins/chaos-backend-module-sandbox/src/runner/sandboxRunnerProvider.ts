import { FaultCapability, RunnerProvider } from '@faultline/plugin-chaos-node';
import { SandboxEnvironment } from '../environment/SandboxEnvironment';
import { SandboxRunner } from './SandboxRunner';

const real = (on: FaultCapability['on'], how: string): FaultCapability => ({
  on,
  verified: 'real',
  how,
});

export const sandboxRunnerProvider: RunnerProvider = {
  name: 'sandbox',
  priority: 50,
  faults: {
    'pod-kill': real('service', 'SIGTERM, then a new replica'),
    'container-kill': real('service', 'SIGKILL, then a restart'),
    'pod-failure': real('service', 'SIGKILL, and no restart until the end'),
    latency: real('both', 'a proxy delays calls'),
    partition: real('both', 'a proxy resets connections'),
    'connection-timeout': real('both', 'a proxy holds calls'),
    'dns-failure': real('both', 'imitated: a proxy fails calls at once'),
    'http-error': real('both', 'a proxy answers'),
  },
  create: ({ environment }) =>
    environment instanceof SandboxEnvironment
      ? new SandboxRunner(environment.client)
      : undefined,
};
