import { compareCampaigns } from '@faultline/core';
import { Handlers } from '../api/Handlers';
import { Analysis } from '../platform/Analysis';
import { CampaignService } from './CampaignService';
import { runsToCsv } from './runsToCsv';

export function campaignHandlers(
  campaigns: CampaignService,
  analysis: Analysis,
): Handlers<'campaigns'> {
  return {
    getCampaignPreview: ({ caller, body }) => campaigns.preview(caller, body),
    startCampaign: ({ caller, body }) => campaigns.start(caller, body),
    getCampaigns: ({ query }) => campaigns.list(query),
    getCampaign: ({ params }) => campaigns.get(params.id),
    async getCampaignCsv({ params }) {
      const campaign = await campaigns.get(params.id);
      return {
        fileName: `campaign-${campaign.id}.csv`,
        text: runsToCsv(campaign),
      };
    },
    async getCampaignComparison({ params, query }) {
      const first = await campaigns.get(params.id);
      const second = await campaigns.get(query.with);
      return analysis.run(compareCampaigns, [first, second, query]);
    },
    pauseCampaign: ({ caller, params, body }) =>
      campaigns.pause(caller, params.id, body.reason),
    resumeCampaign: ({ caller, params, body }) =>
      campaigns.resume(caller, params.id, body.reason),
    stopCampaign: ({ caller, params, body }) =>
      campaigns.stop(caller, params.id, body.reason),
  };
}
