export * from './createRankingFeature';
