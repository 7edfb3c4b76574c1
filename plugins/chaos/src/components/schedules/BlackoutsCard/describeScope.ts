import { BlackoutDefinition } from '@faultline/plugin-chaos-common';
import { shortName } from '../../../format/words';
import { Translate } from '../../../translations';

export function describeScope(
  t: Translate,
  scope: BlackoutDefinition['scope'],
): string {
  if (scope.kind === 'organisation')
    return t('schedules.describeScope.organisation');
  return scope.kind === 'team'
    ? shortName(scope.owner)
    : t('schedules.describeScope.environment', {
        environment: scope.environment,
      });
}
