export { chaosRankFaultName } from './chaosrank/suggestFault';
export { completeSettings } from './RankingSettings';
export type { RankingSettings } from './RankingSettings';
export * from './rankServices';
export { counted, listed } from './wording';
