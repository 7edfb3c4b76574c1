import { useUrlState } from '../../../hooks/useUrlState';
import { Stack, TabLink, Wrap } from '../../common';
import { CampaignView } from '../CampaignView';
import { NewCampaign } from '../NewCampaign';
import { CampaignTable } from './CampaignTable';

export function CampaignsTab(): JSX.Element {
  const [{ campaign, new: kind, repeat }] = useUrlState();
  if (!campaign && !kind && !repeat) return <CampaignTable />;
  return (
    <Stack>
      <Wrap>
        <TabLink to="campaigns">All campaigns</TabLink>
      </Wrap>
      {campaign ? (
        <CampaignView key={campaign} id={campaign} />
      ) : (
        <NewCampaign />
      )}
    </Stack>
  );
}
