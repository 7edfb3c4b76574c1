export const series = {
  breakingPointDialog: {
    onCallsTo: '{{faultType}} on calls to {{dependency}}',
    onItself: '{{faultType}} on {{service}} itself',
    findBreakingPoint: 'Find the breaking point?',
    startSeries: 'Start series',
    what: 'the faults',
    faultStartsWeakIn:
      'The fault starts weak in {{environment}}, and doubles after each drill that passes, as far as the constraints allow. The first drill that does not pass ends the series.',
    fault: 'Fault',
    noFaultThatHasStrength:
      'No fault that has a strength, such as latency, is offered in {{environment}}.',
  },
  dependenciesDialog: {
    testAllDependencies: 'Test all dependencies?',
    startSeries: 'Start series',
    what: 'the drills',
    isCutOff:
      '{{service}} is cut off from each of its dependencies in turn, in {{environment}}. Where it has no fallback, requests fail until a guard stops that drill. The series ends early if the system does not recover.',
  },
  seriesCard: {
    series: 'Series',
    description:
      'Ordinary drills, one after another, each with its own guards and report.',
    testAllDependencies: 'Test all dependencies',
    findBreakingPoint: 'Find the breaking point',
    what: 'the series',
    earlierSeries: 'Earlier series ({{earlier}})',
  },
  seriesItem: {
    stopping: 'Stopping',
    ofAtMostDrills_one: '{{steps}} of at most {{count}} drill',
    ofAtMostDrills_other: '{{steps}} of at most {{count}} drills',
    startedBy: 'started by {{startedBy}} {{when}}',
    stopSeries: 'Stop series',
    couldNotStopSeries: 'Could not stop the series',
    isLeftOut: '{{dependency}} is left out. {{reason}}',
  },
} as const;
