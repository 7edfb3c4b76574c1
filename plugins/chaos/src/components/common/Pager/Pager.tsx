import { TablePagination } from '@backstage/ui';

/** Previous and next, where there is more than one page. */
export function Pager({
  offset,
  pageSize,
  total,
  onChange,
}: {
  offset: number;
  pageSize: number;
  total: number;
  onChange(offset: number): void;
}): JSX.Element | null {
  if (offset === 0 && total <= pageSize) return null;
  return (
    <TablePagination
      offset={offset}
      pageSize={pageSize}
      pageSizeOptions={[pageSize]}
      totalCount={total}
      showPageSizeOptions={false}
      hasPreviousPage={offset > 0}
      hasNextPage={offset + pageSize < total}
      onPreviousPage={() => onChange(Math.max(0, offset - pageSize))}
      onNextPage={() => onChange(offset + pageSize)}
    />
  );
}
