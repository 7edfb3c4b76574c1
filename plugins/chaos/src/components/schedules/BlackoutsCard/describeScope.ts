import { BlackoutDefinition } from '@faultline/plugin-chaos-common';
import { shortName } from '../../../format/words';

export function describeScope(scope: BlackoutDefinition['scope']): string {
  if (scope.kind === 'organisation') return 'the organisation';
  return scope.kind === 'team'
    ? shortName(scope.owner)
    : `the environment ${scope.environment}`;
}
