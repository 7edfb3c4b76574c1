export { campaignRouter } from './campaignRouter';
export { CampaignService } from './CampaignService';
