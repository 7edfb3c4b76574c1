import { campaignComparisonSchema } from '../campaigns/campaignComparison';
import {
  campaignComparisonQuerySchema,
  campaignQuerySchema,
  startCampaignSchema,
} from '../campaigns/campaignRequests';
import {
  campaignListSchema,
  campaignPreviewSchema,
  campaignSchema,
} from '../campaigns/campaigns';
import { reasonSchema } from '../drills/api';
import { idOf, route } from './route';

const campaign = idOf("a campaign's");

export const campaignRoutes = {
  campaigns: {
    getCampaignPreview: route('POST', '/campaign-previews', {
      summary: 'The runs that a campaign would have',
      body: startCampaignSchema,
      reply: campaignPreviewSchema,
    }),
    startCampaign: route('POST', '/campaigns', {
      summary: 'Start a campaign',
      body: startCampaignSchema,
      reply: campaignSchema,
      status: 201,
    }),
    getCampaigns: route('GET', '/campaigns', {
      summary: 'List campaigns',
      query: campaignQuerySchema,
      reply: campaignListSchema,
    }),
    getCampaign: route('GET', '/campaigns/:id', {
      summary: "A campaign's progress, runs and summary",
      params: campaign,
      reply: campaignSchema,
    }),
    getCampaignCsv: route('GET', '/campaigns/:id/runs.csv', {
      summary: 'Its runs as CSV',
      params: campaign,
      reply: 'text/csv',
    }),
    getCampaignComparison: route('GET', '/campaigns/:id/comparison', {
      summary: 'Compare it with another campaign',
      params: campaign,
      query: campaignComparisonQuerySchema,
      reply: campaignComparisonSchema,
    }),
    pauseCampaign: route('POST', '/campaigns/:id/pause', {
      summary: 'Pause a campaign',
      access: 'stop',
      params: campaign,
      body: reasonSchema,
      reply: campaignSchema,
    }),
    resumeCampaign: route('POST', '/campaigns/:id/resume', {
      summary: 'Resume a campaign',
      access: 'owner',
      params: campaign,
      body: reasonSchema,
      reply: campaignSchema,
    }),
    stopCampaign: route('POST', '/campaigns/:id/stop', {
      summary: 'Stop a campaign',
      access: 'stop',
      params: campaign,
      body: reasonSchema,
      reply: campaignSchema,
    }),
  },
};
