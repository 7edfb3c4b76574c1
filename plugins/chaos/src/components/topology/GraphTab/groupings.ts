import { Graph } from '@faultline/plugin-chaos-common';
import { Grouping } from '../GraphCanvas';

/** More services than this begin in folded groups. */
export const MOST_UNFOLDED = 500;

export const GROUPINGS: { id: Grouping['by'] | 'none'; label: string }[] = [
  { id: 'none', label: 'No groups' },
  { id: 'system', label: 'By system' },
  { id: 'owner', label: 'By team' },
];

export function usualGrouping({ nodes }: Graph): Grouping['by'] | 'none' {
  if (nodes.length <= MOST_UNFOLDED) return 'none';
  return nodes.filter(({ system }) => system).length > nodes.length / 2
    ? 'system'
    : 'owner';
}
