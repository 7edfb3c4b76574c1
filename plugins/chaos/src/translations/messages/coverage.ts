export const coverage = {
  coverageTab: {
    cellsCovered: 'Cells covered',
    coveredCellsOfCells: '{{coveredCells}} of {{cells}}',
    cellsCoveredNote: 'Service × fault × workload',
    entropy: 'Entropy',
    ofBits: '{{bits}} of {{maxBits}} bits',
    entropyNote: 'Highest when drills are spread evenly',
    drillsThatCount: 'Drills that count',
    drillsThatCountNote: 'Passed, failed, or stopped by a guard for harm',
    coverage: 'Coverage',
    description: 'What drills have proved so far, the riskiest service first.',
    what: 'the coverage',
    nothingToCover: 'Nothing to cover',
    nothingToCoverHint:
      'No catalog service here has a fault that the constraints allow. Clear the filters, or check the constraints.',
    leftOut_one:
      'Left out: {{count, number}} less risky service. Filter by owner or system to see them.',
    leftOut_other:
      'Left out: {{count, number}} less risky services. Filter by owner or system to see them.',
  },
  heatMap: {
    notCovered: '{{workload}}: not covered',
    drillsLastPassed_one: '{{workload}}: {{count, number}} drill, last passed',
    drillsLastPassed_other:
      '{{workload}}: {{count, number}} drills, last passed',
    drillsLastFailed_one: '{{workload}}: {{count, number}} drill, last failed',
    drillsLastFailed_other:
      '{{workload}}: {{count, number}} drills, last failed',
    notCoveredText: 'Not covered',
    lastDrillPassed: 'Last drill passed',
    lastDrillFailed: 'Last drill failed',
    heatMap: 'Heat map',
    service: 'Service',
    risk: 'Risk',
    darkerMeansMoreDrills:
      'Darker means more drills. Each block has steady and spike above, sawtooth and adversarial below. A gap does not apply or is not allowed.',
  },
  planCard: {
    service: 'Service',
    experiment: 'Experiment',
    workload: 'Workload',
    duration: 'Duration',
    environment: 'Environment',
    run: 'Run',
    preview: 'Preview: {{title}}, {{profile}}',
    previewText: 'Preview',
    nextExperiments: 'Next experiments',
    description:
      'By risk and by what is uncovered, from the deterministic proposer. The same seed gives the same plan.',
    seed: 'Seed',
    what: 'the plan',
    nothingCanBePlanned: 'Nothing can be planned',
    nothingCanBePlannedHint:
      "None of these services can be drilled now. Each one's Chaos tab says why.",
    servicesSkipped_one: '{{count, number}} service skipped, and why',
    servicesSkipped_other: '{{count, number}} services skipped, and why',
  },
} as const;
