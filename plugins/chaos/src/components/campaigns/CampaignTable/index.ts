export { CampaignTable } from './CampaignTable';
