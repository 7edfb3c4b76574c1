export { CampaignView } from './CampaignView';
