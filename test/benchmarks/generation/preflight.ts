import { DrillPreview, Experiment } from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import { Portal } from '../../support/portal';

export async function failuresOf(
  portal: Portal,
  experiment: Experiment,
): Promise<string[]> {
  const { checks } = await portal.call<DrillPreview>('/previews', {
    experiment,
  });
  const failures = checks
    .filter(check => !check.passed)
    .map(check => `${check.id}: ${check.message}`);
  return checks.some(check => check.id === 'fault-admitted')
    ? failures
    : [...failures, 'There was no dry run.'];
}

export function untilUsable(
  portal: Portal,
  experiment: Experiment,
): Promise<boolean> {
  return waitFor(
    `${experiment.target.service} to be fit for a drill`,
    async () => {
      const failures = await failuresOf(portal, experiment);
      if (failures.length > 0) throw new Error(failures.join(' '));
      return true;
    },
    { intervalMs: 1000, timeoutMs: 120_000 },
  );
}
