export const service = {
  entityChaosCard: {
    title: 'Resilience',
    openTab: 'Open the Chaos tab',
    what: 'the score and the gate',
    score: 'Score',
    outOf: 'of 100',
    gate: 'Gate',
    passes: 'Passes',
    fails: 'Fails',
    openFindings: 'Open findings',
    whatDrill: 'the last drill',
    lastDrill: 'Last drill, in {{environment}}, {{when}}',
    noDrillYet: 'No drill has run yet. The Chaos tab recommends a first one.',
  },
  entityChaosContent: {
    drillsOf: 'Drills of {{name}}',
  },
  historyCard: {
    history: 'History',
    noDrillsYet: 'No drills yet',
    noDrillsYetHint:
      'Preview the recommended drill above. Nothing happens until you start it.',
  },
  neighboursCard: {
    async: 'async',
    notDeclaredInCatalog: 'not declared in the catalog',
    notSeenInTraces: 'not seen in traces',
    dependencies: 'Dependencies',
    description:
      'Hard: a drill showed that the dependent fails with it. Soft: the dependent survived.',
    what: 'the dependencies',
    itDependsOn: 'It depends on',
    nothingKnown:
      'Nothing known. If it does call others, add dependsOn to its catalog file.',
    dependingOnIt: 'Depending on it',
    noKnownCaller: 'No known caller.',
  },
  combinedOffers: {
    what: 'the suggestions',
    neitherItsCallsNor:
      'Neither its calls nor a sweep suggest any that can run here.',
    toBuildYourOwn: 'To build your own, press Add a fault in any preview.',
    severalFaultsInOneDrill: 'Several faults in one drill',
    suggestSome: 'Suggest some',
  },
  furtherOffers: {
    furtherDrills: 'Further drills',
    filterDrills: 'Filter the drills',
    faultOrDependency: 'Fault or dependency',
    noneMatches: 'None matches. Try one word, such as latency.',
  },
  offerRow: {
    preview: 'Preview: {{title}}',
    previewText: 'Preview',
  },
  fileOffers: {
    title: 'From the repository ({{folder}})',
    couldNotRead: 'Could not read the experiment files',
    cannotRun: '{{name}} cannot be run',
  },
  offersCard: {
    drillsNotOffered_one: '{{count, number}} drill not offered, and why',
    drillsNotOffered_other: '{{count, number}} drills not offered, and why',
    environment: 'Environment',
    unavailable: '{{name}} (unavailable)',
    nextDrill: 'Next drill',
    what: 'the drills on offer',
    noDrillCanRun: 'No drill can run here yet',
    checkAgain: 'Check again',
    reasonForEachFault: 'The reason for each fault is given below.',
    youCanPreviewTheseDrills:
      'You can preview these drills, but not start them',
  },
  recommendedOffer: {
    existingTraffic: 'existing traffic',
    loadOf: 'load of {{rps}}',
    runner: 'runner {{runner}}',
    recommended: 'Recommended',
    previewAndRun: 'Preview and run',
  },
  riskCard: {
    risk: 'Risk',
    what: 'the risk',
    rank_one: 'No. {{rank}} of {{count, number}} service',
    rank_other: 'No. {{rank}} of {{count, number}} services',
    notRanked: 'Not ranked',
    notRankedHint:
      'The {{model}} model leaves this service out, which does not mean that it is safe. Add its {{code}} to the catalog, or a source of traces.',
  },
  riskRing: {
    riskOf: 'Risk {{risk}} of 1',
  },
} as const;
