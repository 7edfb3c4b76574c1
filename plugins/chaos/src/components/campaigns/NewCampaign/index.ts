export { NewCampaign } from './NewCampaign';
