import { repoPath } from '@faultline/test-support';
import { startSandbox } from './sandbox';

/** A portal's configuration for drills of about 15 s in a sandbox. */
export function quickDrills(
  sandbox: Awaited<ReturnType<typeof startSandbox>>,
): object {
  return {
    chaos: {
      constraints: repoPath('test/support/quickConstraints.yaml'),
      environments: {
        sandbox: {
          ...sandbox.environmentConfig,
          signals: { type: 'metrics', windowSeconds: 2 },
        },
      },
      drills: {
        sampleSeconds: 0.5,
        baseline: { seconds: 4 },
        recovery: { holdSeconds: 1 },
      },
    },
  };
}
