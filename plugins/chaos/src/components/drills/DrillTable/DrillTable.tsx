import { Link } from '@backstage/ui';
import { DrillQuery, DrillSummary } from '@faultline/plugin-chaos-common';
import { ReactNode, useState } from 'react';
import { shortName } from '../../../format/words';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { Translate, useTranslate } from '../../../translations';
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

function getStopColumn(t: Translate): DataColumn<DrillSummary> {
  return {
    title: t('drills.drillTable.action'),
    width: 125,
    cell: drill => <StopButton drillId={drill.id} />,
  };
}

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
  const t = useTranslate();
  const drillPath = useDrillPath();
  const [offset, setOffset] = useState(0);
  const query = useQuery(
    'getDrills',
    [{ ...filter, offset, limit: pageSize }],
    { ...WATCH, keepPreviousData: true },
  );
  const columns: DataColumn<DrillSummary>[] = [
    {
      title: t('drills.drillTable.result'),
      width: 140,
      cell: drill => <DrillState drill={drill} />,
    },
    {
      title: t('drills.drillTable.drill'),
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
      title: t('drills.drillTable.started'),
      width: 150,
      cell: drill => (
        <>
          <Timestamp at={drill.createdAt} />
          <Hint>
            {t('drills.drillTable.whereAndWho', {
              environment: drill.environment,
              startedBy: shortName(drill.startedBy),
            })}
          </Hint>
        </>
      ),
    },
    ...(filter.active ? [getStopColumn(t)] : []),
  ];
  return (
    <Loaded query={query} what={t('drills.drillTable.what')}>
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
