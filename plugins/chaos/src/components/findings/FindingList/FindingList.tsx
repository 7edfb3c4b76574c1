import {
  Facet,
  FINDING_STATUSES,
  FindingQuery,
  FindingStatus,
} from '@faultline/plugin-chaos-common';
import { ReactNode, useState } from 'react';
import { formatCount } from '../../../format/numbers';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { Empty, Loaded, Pager, Segments, Wrap } from '../../common';
import { FindingItem } from '../FindingItem';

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
  const t = useTranslate();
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
    <Loaded query={query} what={t('findings.findingList.what')}>
      {({ items, total, counts, owners }) => (
        <>
          <Wrap>
            <Segments
              label={t('findings.findingList.statusOfFindings')}
              options={FINDING_STATUSES.map(id => ({
                id,
                label: `${t(`labels.findingStatus.${id}`)} (${formatCount(
                  counts[id],
                )})`,
              }))}
              value={status}
              onChange={id => setView({ status: id, offset: 0 })}
            />
            {renderFilters?.(owners)}
          </Wrap>
          {total === 0 && (
            <Empty title={t(`findings.findingList.none.${status}`)}>
              {t(`findings.findingList.whenEmpty.${status}`)}
            </Empty>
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
