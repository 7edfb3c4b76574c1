import { Fix } from '@faultline/plugin-chaos-common';
import { plain } from '../text/plain';
import { counted } from '../text/wording';

function actionOf(fix: Fix): string {
  const { name } = fix.workload;
  switch (fix.type) {
    case 'replicas':
      return `Run ${fix.autoscaler ? 'at least ' : ''}${
        fix.replicas
      } replicas of ${name}`;
    case 'disruption-budget':
      return `Give ${name} a disruption budget`;
    case 'spread':
      return `Spread ${name} over ${fix.over}`;
    case 'readiness-probe':
      return `Give ${name} a readiness probe on port ${fix.port}`;
    case 'grace-period':
      return `Let ${name} serve for ${fix.sleepSeconds} s more when it is stopped`;
    case 'mesh-timeout':
      return `Time out calls to ${fix.host.split('.')[0]} after ${
        fix.timeoutMs
      } ms`;
    case 'mesh-retries':
      return `Let the mesh retry calls to ${
        fix.host.split('.')[0]
      } at most ${counted(fix.retries, 'time')}`;
    default:
      return `Add the alert ${fix.name}`;
  }
}

/** The title of a pull request. */
export function describeFix(fix: Fix): string {
  return plain(`${actionOf(fix)} in ${fix.workload.environment}`);
}
