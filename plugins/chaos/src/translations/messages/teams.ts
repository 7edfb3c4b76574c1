export const teams = {
  calendarCard: {
    calendar: 'Calendar',
    description:
      'Scheduled drills and blackouts, in your time zone ({{zoneName}}).',
    earlier: 'Earlier',
    today: 'Today',
    later: 'Later',
    what: 'the calendar',
    onlyNearestSlots: 'Only the nearest slots are shown of: {{truncated}}.',
  },
  calendarDay: {
    skip: 'Skip: {{kind}}',
    blackout: '{{hours}} Blackout: {{reason}}',
    fewer: 'Fewer',
    more: '{{number}} more',
  },
  standingCard: {
    score: '{{score}} of 100',
    resilienceScore: 'Resilience score',
    resilienceScoreNote_one: 'The mean of {{count, number}} service',
    resilienceScoreNote_other: 'The mean of {{count, number}} services',
    coverage: 'Coverage',
    coverageNote_one:
      '{{coveredCells}} of {{count, number}} cell: service × fault × workload',
    coverageNote_other:
      '{{coveredCells}} of {{count, number}} cells: service × fault × workload',
    openFindings: 'Open findings',
    openFindingsNote: "Also those from other teams' drills",
    team: 'Team',
    services: 'Services',
    standing: 'Standing',
    description:
      'This group together with the teams below it, the lowest score first.',
    what: "the team's standing",
    teams: 'Teams',
  },
  trendCard: {
    overTime: 'Over time',
    description:
      "Each day's last reading, in UTC. Today's is taken every 10 minutes, and a day without one is a gap.",
    what: 'the figures over time',
    period: 'Period',
    days_one: '{{count, number}} day',
    days_other: '{{count, number}} days',
    compareWithParent: 'Compare with {{parent}} and the whole catalog',
    compareWithCatalog: 'Compare with the whole catalog',
    wholeCatalog: 'The whole catalog',
    score: 'Mean resilience score',
    findings: 'Open findings',
    findingsPerService: 'Open findings per service',
    nothingRecorded: 'Nothing was recorded in this period',
    nothingRecordedHint:
      'The first reading comes within 10 minutes of there being a service.',
  },
  trendChart: {
    oneDay: '{{value}} on {{day}}, the only day recorded',
    change: 'From {{firstValue}} on {{firstDay}} to {{value}} on {{day}}',
  },
  teamOverview: {
    findings: 'Findings',
    description: "What the team must fix, whoever's drill found it.",
    drills: 'Drills',
    ofTeamsServices:
      "Of the team's services, whoever or whatever started them.",
    noDrillsYet: 'No drills yet',
    noDrillsYetHint:
      "Open one of the team's services, and run the drill that it recommends.",
  },
  teamServicesCard: {
    askingGate: 'Asking the gate…',
    passesGate: 'Passes the gate',
    heldAtGate: 'Held at the gate',
    service: 'Service',
    ofCellsCovered_one: '{{coveredCells}} of {{count, number}} cell covered',
    ofCellsCovered_other: '{{coveredCells}} of {{count, number}} cells covered',
    risk: 'Risk',
    rank: 'No. {{rank}}',
    resilience: 'Resilience',
    score: '{{score}} of 100',
    services: 'Services',
    description: 'The riskiest first, with its place in the whole catalog.',
    what: "the team's services",
    thisGroupOwnsNoService: 'This group owns no service',
    thisGroupOwnsNoServiceHint:
      'Name it as spec.owner in the catalog file of a Component or Resource.',
  },
} as const;
