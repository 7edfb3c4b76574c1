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
        baseline: { seconds: 4, minSuccessRate: 0.95 },
        // A busy machine is slow by fits, which must not count as a failure to recover.
        recovery: { holdSeconds: 1, tolerance: 0.3, latencyMarginMs: 500 },
      },
    },
  };
}
