import {
  Cell,
  Column,
  Row,
  TableBody,
  TableHeader,
  TableRoot,
} from '@backstage/ui';
import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';

export interface DataColumn<T> {
  title: string;
  width?: number | string;
  /** The column that names a row. Every table has one. */
  isRowHeader?: boolean;
  cell(item: T): ReactNode;
}

const useStyles = makeStyles({
  frame: {
    overflowX: 'auto',
    '& thead, & tr': { borderColor: 'var(--bui-border-1)' },
    '& tbody tr:hover': { background: 'var(--bui-bg-neutral-2)' },
    '& tbody tr:last-child': { borderBottom: 0 },
    '& th': {
      color: 'var(--bui-fg-secondary)',
      fontSize: 'var(--bui-font-size-2)',
      paddingBlock: 'var(--bui-space-2)',
    },
    '& td': {
      lineHeight: 1.4,
      overflowWrap: 'anywhere',
      fontVariantNumeric: 'tabular-nums',
      paddingBlock: 10,
    },
    '& :is(td, th):first-child': { paddingLeft: 'var(--bui-space-1)' },
    '& [data-focus-visible]': {
      outline: '2px solid var(--bui-ring)',
      outlineOffset: -2,
    },
  },
});

/** A table whose cells wrap, since they hold sentences. */
export function DataTable<T>({
  label,
  columns,
  items,
  keyOf,
  isStale,
  minWidth,
}: {
  label: string;
  columns: DataColumn<T>[];
  items: T[];
  keyOf(item: T): string;
  /** Dims the rows while others are on their way. */
  isStale?: boolean;
  /** Below this width it scrolls sideways. */
  minWidth?: number;
}): JSX.Element {
  return (
    <div className={useStyles().frame}>
      <TableRoot aria-label={label} stale={isStale} style={{ minWidth }}>
        <TableHeader>
          {columns.map(({ title, width, isRowHeader }) => (
            <Column key={title} isRowHeader={isRowHeader} style={{ width }}>
              {title}
            </Column>
          ))}
        </TableHeader>
        <TableBody>
          {items.map(item => (
            <Row key={keyOf(item)} id={keyOf(item)}>
              {columns.map(column => (
                <Cell key={column.title}>{column.cell(item)}</Cell>
              ))}
            </Row>
          ))}
        </TableBody>
      </TableRoot>
    </div>
  );
}
