import { TablePagination } from '@backstage/ui';
import { useEffect } from 'react';
import { useTranslate } from '../../../translations';

/** Previous and next, where there is more than one page. Past the end, it goes to the last one. */
export function Pager({
  offset,
  pageSize,
  total,
  isStale,
  onChange,
}: {
  offset: number;
  pageSize: number;
  total: number;
  /** Set while the total may be another filter's. */
  isStale?: boolean;
  onChange(offset: number): void;
}): JSX.Element | null {
  const t = useTranslate();
  const lastOffset = Math.max(0, Math.ceil(total / pageSize) - 1) * pageSize;
  const isPastEnd = offset > 0 && offset >= total;
  useEffect(() => {
    if (isPastEnd && !isStale) onChange(lastOffset);
  });
  if (isPastEnd || (offset === 0 && total <= pageSize)) return null;
  return (
    <TablePagination
      offset={offset}
      pageSize={pageSize}
      pageSizeOptions={[pageSize]}
      totalCount={total}
      showPageSizeOptions={false}
      getLabel={() =>
        t('common.pager.range', {
          first: offset + 1,
          last: Math.min(offset + pageSize, total),
          total,
        })
      }
      hasPreviousPage={offset > 0}
      hasNextPage={offset + pageSize < total}
      onPreviousPage={() => onChange(Math.max(0, offset - pageSize))}
      onNextPage={() => onChange(offset + pageSize)}
    />
  );
}
