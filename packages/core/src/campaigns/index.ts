export * from './campaignOf';
export * from './compareCampaigns';
export * from './fillMatrix';
export * from './measuresOf';
export * from './summariseRuns';
