export const ranking = {
  facetFilters: {
    names: {
      owner: 'Owner',
      system: 'System',
    },
    all: {
      owner: 'All owners',
      system: 'All systems',
    },
  },
  rankingTab: {
    faultline: 'Faultline',
    riskWeighsHowMuch:
      'Risk weighs how much fails with a service, how likely it is to fail, and how little has been tested.',
    chaosrank: 'ChaosRank',
    riskByPublishedFormulas:
      'Risk by the published formulas of ChaosRank: blast radius in the graph, and fragility from incidents.',
    warningsAboutThisRanking_one:
      '{{count, number}} warning about this ranking',
    warningsAboutThisRanking_other:
      '{{count, number}} warnings about this ranking',
    noServiceMatches: 'No service matches',
    clearFilters: 'Clear filters',
    noServiceMatchesHint: 'Try a shorter search, or another owner or system.',
    nothingToRankYet: 'Nothing to rank yet',
    checkSources: 'Check the sources',
    nothingToRankYetHint:
      'Components and Resources appear here once the catalog has read them. After a first start that takes a moment.',
    whatToRehearseNext: 'What to rehearse next',
    rankingModel: 'Ranking model',
    ranked: 'ranked {{when}}',
    what: 'the ranking',
  },
  rankingTable: {
    openBreakdown: "{{risk}}: breakdown of {{service}}'s risk",
    breakdown: "Breakdown of {{service}}'s risk",
    notInCatalog: 'not in the catalog',
    noOwner: 'no owner',
    rank: 'No.',
    service: 'Service',
    risk: 'Risk',
    factors: 'Factors',
    why: 'Why',
    tryNext: 'Try next',
    noFaultCanBe: 'No fault can be run on it',
    edgeTo: 'edge to {{suggestedDependency}}',
    onService: 'on the service',
    ranking: 'Ranking',
    confidence: {
      low: 'low confidence',
      medium: 'medium confidence',
      high: 'high confidence',
    },
  },
  serviceSearch: {
    searchServices: 'Search services',
  },
} as const;
