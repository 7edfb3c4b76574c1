import {
  Facet,
  FINDING_STATUSES,
  FindingQuery,
  FindingStatus,
} from '@faultline/plugin-chaos-common';
import { ReactNode, useState } from 'react';
import { formatCount } from '../../../format/numbers';
import { toLabel } from '../../../format/words';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { Empty, Loaded, Pager, Segments, Wrap } from '../../common';
import { FindingItem } from '../FindingItem';

const WHEN_EMPTY: Record<FindingStatus, string> = {
  open: 'That says little until drills have run: a finding comes from a drill that fails, or from a static check of a workload.',
  accepted: 'An owner can accept an open finding until a date.',
  closed:
    'A finding closes when a rerun of its drill, or its static check, passes.',
};

/** The findings that match a filter, by status, kept up to date. */
export function FindingList({
  filter,
  pageSize,
  renderFilters,
}: {
  filter: Pick<FindingQuery, 'entityRef' | 'owner' | 'team'>;
  pageSize: number;

  renderFilters?(owners: Facet[]): ReactNode;
}): JSX.Element {
  const [{ status, offset }, setView] = useState<{
    status: FindingStatus;
    offset: number;
  }>({ status: 'open', offset: 0 });
  const query = useQuery(
    'getFindings',
    [{ ...filter, status, offset, limit: pageSize }],
    { ...WATCH, keepPreviousData: true },
  );
  return (
    <Loaded query={query} what="the findings">
      {({ items, total, counts, owners }) => (
        <>
          <Wrap>
            <Segments
              label="Status of findings"
              options={FINDING_STATUSES.map(id => ({
                id,
                label: `${toLabel(id)} (${formatCount(counts[id])})`,
              }))}
              value={status}
              onChange={id => setView({ status: id, offset: 0 })}
            />
            {renderFilters?.(owners)}
          </Wrap>
          {total === 0 && (
            <Empty title={`No ${status} findings`}>{WHEN_EMPTY[status]}</Empty>
          )}
          {items.map(finding => (
            <FindingItem
              key={finding.id}
              finding={finding}
              showsService={finding.entityRef !== filter.entityRef}
            />
          ))}
          <Pager
            offset={offset}
            pageSize={pageSize}
            total={total}
            onChange={next => setView({ status, offset: next })}
          />
        </>
      )}
    </Loaded>
  );
}
