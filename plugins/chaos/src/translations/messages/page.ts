export const page = {
  chaosPage: {
    drillsRunning_one: '{{count, number}} drill running',
    drillsRunning_other: '{{count, number}} drills running',
    chaosEngineering: 'Chaos engineering',
    chaos: 'Chaos',
    allDrills: 'All drills',
  },
  tabs: {
    ranking: 'Ranking',
    graph: 'Graph',
    coverage: 'Coverage',
    drills: 'Drills',
    campaigns: 'Campaigns',
    findings: 'Findings',
    trends: 'Trends',
    schedules: 'Schedules',
    sources: 'Sources',
    catalogGaps: 'Catalog gaps',
    setUp: 'Set-up',
  },
} as const;
