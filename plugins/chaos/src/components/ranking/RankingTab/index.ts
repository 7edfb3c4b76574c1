export { RankingTab } from './RankingTab';
