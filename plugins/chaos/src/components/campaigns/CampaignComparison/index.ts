export { CampaignComparison } from './CampaignComparison';
