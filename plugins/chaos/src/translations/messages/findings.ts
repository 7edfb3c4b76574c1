export const findings = {
  edgeEvidence: {
    faultInEnvironment: '{{fault}} in {{environment}}',
    dependentHasChangedSince: 'The dependent has changed since.',
    thatIsTooOld:
      'That is too old or too mild to show that the dependency can be lost.',
  },
  edgesCard: {
    edges: 'Edges',
    description:
      'Each judged at its own dependent, on the requests that met the fault.',
    held: 'Held',
    hard: 'Hard',
  },
  acceptDialog: {
    acceptThisRisk: 'Accept this risk?',
    accept: 'Accept',
    consequence:
      '{{title}}. While it is accepted it does not block the gate, but still lowers the score. It opens again by itself after the date.',
    until: 'Until',
    dateFormat: 'YYYY-MM-DD, at most a year ahead',
    reason: 'Reason',
    forAuditLog: 'for the audit log',
  },
  findingActions: {
    noRepository:
      'To open an issue from here, the entity needs a source location on a host that Backstage integrates with.',
    'pull-request': 'See the fix',
    issue: 'Open an issue',
    rerunDrill: 'Rerun the drill',
    acceptRisk: 'Accept the risk',
    reopen: 'Reopen',
    fileIssue: 'File an issue',
    couldNotReopenFinding: 'Could not reopen the finding',
  },
  beforeAfter: {
    before: 'Before',
    after: 'After',
    report: 'Report from {{when}}',
    figures: 'Figures before and after',
    what: 'the two drills',
    noLongerKept: 'The reports of before and after are no longer kept.',
  },
  changeTable: { figure: 'Figure', change: 'Change' },
  fixDialog: {
    what: 'the fix',
    pullRequestTo:
      'Faultline will commit this to a new branch of {{repository}}, and open a pull request for {{branch}}.',
    issueIn:
      'Faultline has no change of configuration for this. It will open this issue in {{repository}}.',
    description: 'Description of the pull request',
    itsText: 'its text',
    byHand: 'Faultline cannot open this for you',
    copy: 'Copy the patch',
    download: 'Download the patch',
    nothingOpened: 'Nothing was opened',
    couldNotOpen: 'Could not open it',
    close: 'Close',
    open: { 'pull-request': 'Open the pull request', issue: 'Open the issue' },
  },
  fixSteps: {
    request: '{{name}}: {{title}}, asked for by {{by}}',
    numbered: {
      'pull-request': 'Pull request {{number}}',
      issue: 'Issue {{number}}',
    },
    unnumbered: { 'pull-request': 'Pull request', issue: 'Issue' },
    steps: 'Steps of the fix',
    step: {
      opened: 'Opened',
      merged: 'Merged',
      resolved: 'Closed',
      deployed: 'Deployed',
      proven: 'Proven',
      unproven: 'Not proven',
    },
    next: {
      opening:
        'It is being opened. Faultline keeps trying, and opens only one.',
      open: {
        'pull-request': 'It is waiting to be merged.',
        issue: 'It is waiting to be closed.',
      },
      closed: 'It was closed without a merge. You can open another.',
      refused: 'It could not be opened. You can try again.',
      merged: 'Faultline is waiting for the change to run in {{environment}}.',
      deployed:
        'The change runs in {{environment}}. Rerun the drill to prove it.',
      unseen:
        'Faultline cannot see this kind of change roll out. Rerun the drill once it runs in {{environment}}.',
      rerunning: 'Faultline reruns the drill, and a pass closes the finding.',
      check: "The finding closes when the workload's next check passes.",
      unproven: 'A drill has shown the weakness again since the fix.',
    },
    rerunByItself:
      'Rerun the drill automatically once the change is merged and deployed',
    couldNotChoose: 'Could not save the choice',
  },
  findingItem: {
    seeRerun: 'See the rerun',
    closed: 'Closed {{when}}. {{message}} {{link}}',
    acceptedItUntil: '{{by}} accepted it until {{until}}: {{reason}}',
    hadAcceptedItUntil: '{{by}} had accepted it until {{until}}: {{reason}}',
    noOwner: 'No owner',
    seenInDrills_one: 'seen in {{count, number}} drill',
    seenInDrills_other: 'seen in {{count, number}} drills',
    staticCheck: 'static check',
    opened: 'opened {{when}}',
    toBeFixedIn: 'To be fixed in {{callers}}.',
    evidence: 'Evidence',
    report: 'Report: {{title}}',
    remedy: 'Remedy',
    fix: 'Fix: {{title}}',
    proposedRule: 'the proposed rule',
    commandThatReplaysIt: 'the command that replays it',
  },
  findingList: {
    none: {
      open: 'No open findings',
      accepted: 'No accepted findings',
      closed: 'No closed findings',
    },
    whenEmpty: {
      open: 'That says little until drills have run: a finding comes from a drill that fails, or from a static check of a workload.',
      accepted: 'An owner can accept an open finding until a date.',
      closed:
        'A finding closes when a rerun of its drill, or its static check, passes.',
    },
    what: 'the findings',
    statusOfFindings: 'Status of findings',
  },
  findingsCard: {
    findings: 'Findings',
    description:
      'Each stays open until a rerun passes, or the owner accepts it.',
  },
  findingsTab: {
    findings: 'Findings',
    description:
      'Weaknesses that drills and static checks have shown. Those from drills come first.',
  },
  previousRunCard: {
    then: 'Then',
    now: 'Now',
    previousRun: 'Previous run',
    sameExperimentRan: 'The same experiment ran {{when}}.',
    itsReport: 'Its report',
    changesSincePreviousRun: 'Changes since the previous run',
  },
  gateCard: {
    title: 'Gate',
    description: 'What a pipeline is told when it asks about this service.',
    what: 'the gate',
    passes: 'Passes the gate',
    doesNotPass: 'Does not pass the gate',
    status: {
      met: 'Met',
      excused: 'Excused',
      missing: 'Missing',
      failed: 'Failed',
    },
    run: 'Run what is missing',
    runQuestion: 'Run what the gate lacks?',
    runs: 'Drills run one after another, in the first environment in which the service runs, unless a required file names another. They are for these requirements:',
    runsIn:
      'Drills run one after another in {{environment}}, for these requirements:',
    consequence:
      'Where the service has no fallback, requests fail until a guard stops that drill. The series ends early if the system does not recover.',
    start: 'Start series',
    progress: 'Drill {{step}} of {{total}}: {{title}}',
    stop: 'Stop the run',
    leftOut: 'The last run left out "{{title}}". {{reason}}',
  },
  resilienceCard: {
    towards: '{{fault}} towards {{dependency}}',
    stale: 'Stale',
    fresh: 'Fresh',
    whereAndWhen: 'In {{environment}}, {{when}}',
    resilience: 'Resilience',
    description: 'Passed drills raise the score, and findings lower it.',
    what: 'the resilience score',
    score: '{{score}} of 100',
    freshPasses: 'Passes: {{fresh}} of {{total}} fresh',
  },
} as const;
