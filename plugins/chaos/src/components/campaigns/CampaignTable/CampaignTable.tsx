import { ButtonLink, Link } from '@backstage/ui';
import { CampaignHead } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { shortName } from '../../../format/words';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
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
  const t = useTranslate();
  const pathTo = useCampaignsPath();
  const [offset, setOffset] = useState(0);
  const query = useQuery(
    'getCampaigns',
    [{ team, offset, limit: PAGE_SIZE }],
    WATCH,
  );
  const columns: DataColumn<CampaignHead>[] = [
    {
      title: t('campaigns.campaignTable.state'),
      width: 110,
      cell: ({ state }) => <CampaignState state={state} />,
    },
    {
      title: t('campaigns.campaignTable.campaign'),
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
      title: t('campaigns.campaignTable.progress'),
      width: 150,
      cell: ({ progress: { done, total } }) => (
        <Stack gap="1">
          {t('campaigns.campaignTable.ofRuns', { done, count: total })}
          <Bar share={done / total} tone="info" />
        </Stack>
      ),
    },
    {
      title: t('campaigns.campaignTable.where'),
      width: 190,
      cell: ({ services, environment }) =>
        t('campaigns.campaignTable.servicesIn', {
          count: services.length,
          environment,
        }),
    },
    {
      title: t('campaigns.campaignTable.started'),
      width: 140,
      cell: ({ createdAt, startedBy }) => (
        <Stack gap="0">
          <Timestamp at={createdAt} />
          <Hint>
            {t('campaigns.campaignTable.byStartedBy', {
              startedBy: shortName(startedBy),
            })}
          </Hint>
        </Stack>
      ),
    },
  ];
  return (
    <Section
      title={t('campaigns.campaignTable.campaigns')}
      description={t('campaigns.campaignTable.description')}
      actions={
        <ButtonLink href={pathTo({ new: 'plan', ...(owner && { owner }) })}>
          {t('campaigns.campaignTable.newCampaign')}
        </ButtonLink>
      }
    >
      <Loaded query={query} what={t('campaigns.campaignTable.what')}>
        {({ items, total }) =>
          total === 0 ? (
            <Empty title={t('campaigns.campaignTable.noCampaignsYet')}>
              {t('campaigns.campaignTable.noCampaignsYetHint')}
            </Empty>
          ) : (
            <>
              <DataTable
                label={t('campaigns.campaignTable.campaigns')}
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
