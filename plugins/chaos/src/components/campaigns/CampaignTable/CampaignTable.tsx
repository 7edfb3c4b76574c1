import { ButtonLink, Link } from '@backstage/ui';
import { CampaignHead } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { countOf, shortName } from '../../../format/words';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import {
  Bar,
  DataColumn,
  DataTable,
  Empty,
  Hint,
  Loaded,
  Pager,
  Section,
  Stack,
  Timestamp,
} from '../../common';
import { CampaignState } from '../CampaignState';
import { useCampaignsPath } from '../useCampaignsPath';

const PAGE_SIZE = 10;

export function CampaignTable({
  team,
  owner,
}: {
  team?: string;
  /** Whose services a new campaign begins with. */
  owner?: string;
}): JSX.Element {
  const pathTo = useCampaignsPath();
  const [offset, setOffset] = useState(0);
  const query = useQuery(
    'getCampaigns',
    [{ team, offset, limit: PAGE_SIZE }],
    WATCH,
  );
  const columns: DataColumn<CampaignHead>[] = [
    {
      title: 'State',
      width: 110,
      cell: ({ state }) => <CampaignState state={state} />,
    },
    {
      title: 'Campaign',
      isRowHeader: true,
      cell: ({ id, title, status }) => (
        <Stack gap="0">
          <Link href={pathTo({ campaign: id })} weight="bold">
            {title}
          </Link>
          <Hint>{status}</Hint>
        </Stack>
      ),
    },
    {
      title: 'Progress',
      width: 150,
      cell: ({ progress: { done, total } }) => (
        <Stack gap="1">
          {done} of {countOf(total, 'run')}
          <Bar share={done / total} tone="info" />
        </Stack>
      ),
    },
    {
      title: 'Where',
      width: 190,
      cell: ({ services, environment }) =>
        `${countOf(services.length, 'service')} in ${environment}`,
    },
    {
      title: 'Started',
      width: 140,
      cell: ({ createdAt, startedBy }) => (
        <Stack gap="0">
          <Timestamp at={createdAt} />
          <Hint>by {shortName(startedBy)}</Hint>
        </Stack>
      ),
    },
  ];
  return (
    <Section
      title="Campaigns"
      description="Many drills as one piece of work, such as a game day."
      actions={
        <ButtonLink href={pathTo({ new: 'plan', ...(owner && { owner }) })}>
          New campaign
        </ButtonLink>
      }
    >
      <Loaded query={query} what="the campaigns">
        {({ items, total }) =>
          total === 0 ? (
            <Empty title="No campaigns yet">
              Choose New campaign to run a generated plan, or a matrix of
              faults, services and workloads.
            </Empty>
          ) : (
            <>
              <DataTable
                label="Campaigns"
                columns={columns}
                items={items}
                keyOf={({ id }) => id}
                minWidth={820}
              />
              <Pager
                offset={offset}
                pageSize={PAGE_SIZE}
                total={total}
                onChange={setOffset}
              />
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
