export const drills = {
  drillChart: {
    signalsWindow: "the signals' window",
    eachStepCountsRequests:
      'Each step counts the requests of its own stretch of time, as the figures below do.',
    eachPointCountsRequests: 'Each point counts the requests of the last 3 s.',
    faultedPathIsMoving:
      'The faulted path is a moving average over {{window}}.',
    eachPointIsMoving:
      'Each point is a moving average over {{window}}, so a short fault looks milder and longer here than it was.',
    noSamples: 'No samples',
    noSamplesHint:
      'They are kept for less time than reports. Run the drill again for a new chart.',
    noSamplesYet: 'No samples yet',
    noSamplesYetHint: 'The chart begins with the baseline.',
    users: 'Users',
    successRate: 'Success rate',
    p99Latency: 'p99 latency',
    faultedPath: 'Faulted path',
    limitOfHealthy: 'Limit of healthy',
    faultInPlace: 'Fault in place',
    asUsersSawIt: 'As users saw it',
    atService: 'At {{service}}',
    timeline: 'Timeline',
    measuredAt: 'Measured at',
    what: 'the samples',
  },
  timeChart: {
    chartOverDrill: 'Chart: {{title}} over the drill',
    faultedPath: 'Faulted path',
  },
  drillState: {
    waiting: 'Waiting',
    running: 'Running',
    notCleanedUp: 'Not cleaned up',
  },
  drillTable: {
    action: 'Action',
    result: 'Result',
    drill: 'Drill',
    started: 'Started',
    whereAndWho: 'in {{environment}}, by {{startedBy}}',
    what: 'the drills',
  },
  drillsTab: {
    runningNow: 'Running now',
    runningDrills: 'Running drills',
    noDrillIsRunning: 'No drill is running or waiting.',
    recentDrills: 'Recent drills',
    noDrillsYet: 'No drills yet',
    openRanking: 'Open the ranking',
    noDrillsYetHint:
      'Open the riskiest service, and run the drill that it recommends.',
  },
  liveDrill: {
    stoppedEarly: 'Stopped early',
    progress: 'Progress',
  },
  liveFigures: {
    faultStates: {
      absent: 'Off',
      pending: 'Starting',
      active: 'Active',
    },
    unknown: 'Unknown',
    off: 'Off',
    successRate: 'Success rate',
    successRateNote: 'healthy from {{minSuccessRate}}',
    p99Latency: 'p99 latency',
    p99LatencyNote: 'healthy up to {{maxP99Ms}}',
    requests: 'Requests',
    replicasReady: 'Replicas ready',
    readyOfDesired: '{{ready}} of {{desired}}',
    targetReady: 'Target ready',
    yes: 'Yes',
    no: 'No',
    fault: 'Fault',
  },
  runningAlerts: {
    drillInProgress: 'Drill in progress: {{title}}',
    startedItIn: '{{startedBy}} started it in {{environment}}.',
    description:
      'This service is in its reach, and may see errors or latency there.',
    servicesInItsReach:
      'The services in its reach may see errors or latency there.',
    watch: 'Watch',
  },
  stageSteps: {
    left: '{{time}} left',
    atMost: 'at most {{time}}',
    stages: 'Stages',
  },
  stepTimeline: {
    span: 'from {{from}} to {{to}}',
    stepsInTime: 'Steps in time',
    plannedLive: 'Planned {{planned}}, live {{live}}',
    planned: 'Planned {{planned}}',
  },
  stepsCard: {
    waiting: 'Waiting',
    starting: 'Starting',
    live: 'Live',
    beingRemoved: 'Being removed',
    removed: 'Removed',
    mayStillBeThere: 'May still be there',
    notStarted: 'Not started',
    hypothesisHeld: 'Hypothesis held',
    hypothesisBroke: 'Hypothesis broke',
    succeeded: '{{successRate}} succeeded',
    steps: 'Steps',
    description:
      "Dashed is the plan, and solid is when the fault was in place. A step's figures are of its own time, whatever else was live then.",
  },
} as const;
