export { CampaignState } from './CampaignState';
