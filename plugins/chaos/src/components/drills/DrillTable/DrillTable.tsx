import { Link } from '@backstage/ui';
import { DrillQuery, DrillSummary } from '@faultline/plugin-chaos-common';
import { ReactNode, useState } from 'react';
import { shortName } from '../../../format/words';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import {
  DataColumn,
  DataTable,
  Hint,
  Loaded,
  Pager,
  Timestamp,
} from '../../common';
import { StopButton } from '../../safety/StopButton';
import { DrillState } from '../DrillState';

const STOP_COLUMN: DataColumn<DrillSummary> = {
  title: 'Action',
  width: 125,
  cell: drill => <StopButton drillId={drill.id} />,
};

/** The drills that match a filter, newest first, kept up to date. */
export function DrillTable({
  label,
  filter,
  pageSize,
  empty,
}: {
  label: string;
  filter: DrillQuery;
  pageSize: number;
  empty: ReactNode;
}): JSX.Element {
  const drillPath = useDrillPath();
  const [offset, setOffset] = useState(0);
  const query = useQuery(
    'getDrills',
    [{ ...filter, offset, limit: pageSize }],
    { ...WATCH, keepPreviousData: true },
  );
  const columns: DataColumn<DrillSummary>[] = [
    {
      title: 'Result',
      width: 140,
      cell: drill => <DrillState drill={drill} />,
    },
    {
      title: 'Drill',
      isRowHeader: true,
      cell: drill => (
        <>
          <Link href={drillPath(drill.id)} weight="bold">
            {drill.title}
          </Link>
          <Hint>{drill.summary}</Hint>
        </>
      ),
    },

    {
      title: 'Started',
      width: 150,
      cell: drill => (
        <>
          <Timestamp at={drill.createdAt} />
          <Hint>
            in {drill.environment}, by {shortName(drill.startedBy)}
          </Hint>
        </>
      ),
    },
    ...(filter.active ? [STOP_COLUMN] : []),
  ];
  return (
    <Loaded query={query} what="the drills">
      {({ items, total }) =>
        total === 0 ? (
          empty
        ) : (
          <>
            <DataTable
              label={label}
              columns={columns}
              items={items}
              keyOf={drill => drill.id}
              minWidth={500}
            />
            <Pager
              offset={offset}
              pageSize={pageSize}
              total={total}
              onChange={setOffset}
            />
          </>
        )
      }
    </Loaded>
  );
}
