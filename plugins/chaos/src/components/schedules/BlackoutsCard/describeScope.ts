import { BlackoutDefinition } from '@faultline/plugin-chaos-common';
import { shortName } from '../../../format/words';

export function describeScope(scope: BlackoutDefinition['scope']): string {
  if (scope.kind === 'organisation') return 'The organisation';
  return scope.kind === 'team'
    ? `The team ${shortName(scope.owner)}`
    : `The environment ${scope.environment}`;
}
