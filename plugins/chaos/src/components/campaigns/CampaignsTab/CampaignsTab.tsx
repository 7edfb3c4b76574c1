import { useBasePath } from '../../../hooks/useBasePath';
import { useUrlState } from '../../../hooks/useUrlState';
import { useTranslate } from '../../../translations';
import { BackLink, Stack } from '../../common';
import { CampaignView } from '../CampaignView';
import { NewCampaign } from '../NewCampaign';
import { CampaignTable } from '../CampaignTable';

export function CampaignsTab(): JSX.Element {
  const t = useTranslate();
  const [{ campaign, new: kind, repeat }] = useUrlState();
  const basePath = useBasePath();
  if (!campaign && !kind && !repeat) return <CampaignTable />;
  return (
    <Stack>
      <BackLink
        href={`${basePath}/campaigns`}
        label={t('campaigns.campaignsTab.allCampaigns')}
      />
      {campaign ? (
        <CampaignView key={campaign} id={campaign} />
      ) : (
        <NewCampaign />
      )}
    </Stack>
  );
}
