import { Link, Text } from '@backstage/ui';
import {
  CampaignPlan,
  CampaignPreview,
  CampaignRun,
} from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatSeconds } from '../../../format/numbers';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useTranslate } from '../../../translations';
import {
  DataColumn,
  DataTable,
  Hint,
  Pager,
  Sentences,
  Stack,
  Topic,
} from '../../common';

const PAGE_SIZE = 20;

type Run = CampaignPreview['runs'][number] & Partial<CampaignRun>;

/** A campaign's runs, planned or done, and what it leaves out. */
export function RunTable<T extends Run>({
  runs,
  skipped,
  moreColumns = [],
}: {
  runs: T[];
  skipped: CampaignPlan['skipped'];
  moreColumns?: DataColumn<T>[];
}): JSX.Element {
  const t = useTranslate();
  const drillPath = useDrillPath();
  const [offset, setOffset] = useState(0);
  const columns: DataColumn<T>[] = [
    { title: t('campaigns.runTable.run'), width: 56, cell: run => run.number },
    {
      title: t('campaigns.runTable.experiment'),
      isRowHeader: true,
      cell: ({ drillId, title, summary }) => (
        <Stack gap="0">
          {drillId ? (
            <Link href={drillPath(drillId)}>{title}</Link>
          ) : (
            <Text>{title}</Text>
          )}
          {summary && !drillId && <Hint>{summary}</Hint>}
        </Stack>
      ),
    },
    {
      title: t('campaigns.runTable.workload'),
      width: 110,
      cell: run => t(`labels.profile.${run.experiment.workload.profile}`),
    },
    {
      title: t('campaigns.runTable.duration'),
      width: 100,
      cell: run => formatSeconds(run.experiment.fault.durationSeconds),
    },
    ...moreColumns,
  ];
  return (
    <>
      <DataTable
        label={t('campaigns.runTable.runs')}
        columns={columns}
        items={runs.slice(offset, offset + PAGE_SIZE)}
        keyOf={run => `${run.number}`}
        minWidth={760}
      />
      <Pager
        offset={offset}
        pageSize={PAGE_SIZE}
        total={runs.length}
        onChange={setOffset}
      />
      {skipped.length > 0 && (
        <Topic title={t('campaigns.runTable.leftOut')}>
          <Sentences
            isSmall
            items={skipped.map(
              ({ service, reason }) => `${service}: ${reason}`,
            )}
          />
        </Topic>
      )}
    </>
  );
}
