import { RunnerProvider } from '@faultline/plugin-chaos-node';

export const HOOK_FAULTS: RunnerProvider['faults'] = {
  application: {
    on: 'service',
    verified: 'real',
    how: "The application's own endpoint, with a time to live",
  },
};
