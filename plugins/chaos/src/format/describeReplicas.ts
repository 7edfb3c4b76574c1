import { ReplicaBound } from '@faultline/plugin-chaos-common';
import { Translate } from '../translations';

export function describeReplicas(t: Translate, bound: ReplicaBound): string {
  if (bound === 'all') return t('common.replicas.all');
  return 'count' in bound
    ? t('common.counts.replica', { count: bound.count })
    : t('common.replicas.share', { percent: bound.percent });
}
