import { SetupCheck } from '@faultline/plugin-chaos-common';
import { DrillContext } from '../preflight/DrillContext';

/** What holds drills back although all is configured well. */
export async function safetyChecks(
  safety: DrillContext['safety'],
): Promise<SetupCheck[]> {
  const [halt, locks] = [await safety.halt(), await safety.locks()];
  const checks: SetupCheck[] = locks.map(
    ({ service, environment, remedy }) => ({
      id: 'not-locked',
      passed: false,
      optional: true,
      broken: true,
      message: `${service} is locked in ${environment}, because a fault may still be there.`,
      remedy,
    }),
  );
  if (halt)
    checks.unshift({
      id: 'not-halted',
      passed: false,
      message: `Stop all is in force: ${halt.by} stopped every drill at ${halt.at}.`,
      remedy: 'Ask an administrator to lift it, at the top of this page.',
    });
  return checks;
}
