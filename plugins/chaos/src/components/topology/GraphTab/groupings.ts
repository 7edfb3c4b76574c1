import { Graph } from '@faultline/plugin-chaos-common';
import { Translate } from '../../../translations';
import { Grouping } from '../GraphCanvas';

/** More services than this begin in folded groups. */
export const MOST_UNFOLDED = 500;

export function getGroupings(
  t: Translate,
): { id: Grouping['by'] | 'none'; label: string }[] {
  return [
    { id: 'none', label: t('topology.groupings.noGroups') },
    { id: 'system', label: t('topology.groupings.bySystem') },
    { id: 'owner', label: t('topology.groupings.byTeam') },
  ];
}

export function usualGrouping({ nodes }: Graph): Grouping['by'] | 'none' {
  if (nodes.length <= MOST_UNFOLDED) return 'none';
  return nodes.filter(({ system }) => system).length > nodes.length / 2
    ? 'system'
    : 'owner';
}
