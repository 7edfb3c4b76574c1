export const topology = {
  gapsTab: {
    labels: {
      'unmatched-name': 'Not in the catalog',
      'undeclared-edge': 'Traced, not declared',
      'unseen-edge': 'Declared, never seen',
    },
    fixFor: 'the fix for {{service}}',
    catalogGaps: 'Catalog gaps',
    description:
      'Where the catalog and what was observed disagree, each with the lines that fix it.',
    what: 'the gaps',
    kindOfGap: 'Kind of gap',
    all: 'All',
    noGapsOfThisKind: 'No gaps of this kind',
    noGaps: 'No gaps',
    checkSources: 'Check the sources',
    gapsAreFound:
      'Gaps are found by comparing the catalog with traces and incidents. Without those, none can be found.',
  },
  graphCanvas: {
    dependencyGraph: 'Dependency graph',
    zoomIn: 'Zoom in',
    zoomOut: 'Zoom out',
    fit: 'Fit',
  },
  elementsOf: {
    edgesHidden_one: '{{count, number}} edge hidden',
    edgesHidden_other: '{{count, number}} edges hidden',
    rank: 'No. {{rank}}',
    ungrouped: {
      system: 'No system',
      owner: 'No owner',
    },
  },
  chosenService: {
    async: '{{end}} (async)',
    more: 'More',
    rank: 'No. {{rank}}',
    risk: 'risk {{risk}}',
    notRanked: 'Not ranked',
    edgesHidden_one: '{{count, number}} edge hidden',
    edgesHidden_other: '{{count, number}} edges hidden',
    showOnlyItsNeighbours: 'Show only its neighbours',
    itDependsOn: 'It depends on',
    dependingOnIt: 'Depending on it',
  },
  drawing: {
    hardFailsWithIt: 'Hard: fails with it',
    softSurvives: 'Soft: survives',
    untested: 'Untested',
    async: 'Async',
    inLiveDrillsReach: "In a live drill's reach",
    ofServices_one: '{{shown}} of {{count, number}} service',
    ofServices_other: '{{shown}} of {{count, number}} services',
    ofEdges_one: '{{shown}} of {{count, number}} edge',
    ofEdges_other: '{{shown}} of {{count, number}} edges',
    servicesAndEdges: '{{services}} and {{edges}}.',
    withDashedBorder_one:
      'With a dashed border: {{count, number}} neighbour outside the filter.',
    withDashedBorder_other:
      'With a dashed border: {{count, number}} neighbours outside the filter.',
    tooManyToDraw_one:
      'Too many to draw: {{count, number}} more service and {{moreEdges}}. Filter to see them.',
    tooManyToDraw_other:
      'Too many to draw: {{count, number}} more services and {{moreEdges}}. Filter to see them.',
    chosenService: 'Chosen service',
    unfoldAll: 'Unfold all',
    foldAll: 'Fold all',
    liveWithServices_one: 'Live, with {{count, number}} service in reach',
    liveWithServices_other: 'Live, with {{count, number}} services in reach',
    clickService:
      "Click a service, or find it by name, to follow its edges. Drag or use the arrow keys to move, and scroll to zoom. A border's colour is the service's risk.",
    clickGroupToFold: 'Click a group to fold or unfold it.',
  },
  graphTab: {
    dependencyGraph: 'Dependency graph',
    description:
      'An arrow runs from a dependent to its dependency. Drills show which edges are hard and which are soft.',
    groups: 'Groups',
    around: 'Around {{around}}:',
    distance: 'Distance',
    showAll: 'Show all',
    what: 'the graph',
    nothingToDraw: 'Nothing to draw',
    checkSources: 'Check the sources',
    nothingToDrawHint:
      'No service matches the filters, or the catalog has not been read yet.',
  },
  serviceFinder: {
    findService: 'Find a service',
  },
  groupings: {
    noGroups: 'No groups',
    bySystem: 'By system',
    byTeam: 'By team',
  },
  sourceTable: {
    lastReadFailed:
      'The last read failed, so earlier data is in use: {{error}}',
    lastReadFailedError: 'The last read failed: {{error}}',
    source: 'Source',
    state: 'State',
    read: 'Read',
    never: 'never',
    contents: 'Contents',
    action: 'Action',
    remove: 'Remove {{name}}',
    removeText: 'Remove',
    sources: 'Sources',
    removeName: 'Remove {{name}}?',
    removeFile: 'Remove file',
    rankingWillNoLonger:
      'The ranking will no longer use it. Faultline keeps no copy, so only a new upload brings it back.',
  },
  sourcesTab: {
    sources: 'Sources',
    description:
      "What the ranking is built from. A source that is down keeps its last data, so that nobody's risk drops.",
    refreshNow: 'Refresh now',
    couldNotRefreshSources: 'Could not refresh the sources',
    what: 'the sources',
    liveSourcesAreAdded:
      "Live sources are added under {{traces}} and {{incidents}} in the portal's configuration.",
    toRefreshThemNow:
      'To refresh them now, or to upload a file, ask an administrator.',
  },
  incidentHintFields: {
    columnsExample: 'service=Team, timestamp=Began',
    severitiesExample: 'Red=critical, Amber=medium',
    asFileShows: 'As the file shows',
    dayFirst: 'Day first: 31/12',
    monthFirst: 'Month first: 12/31',
    dateOrder: 'Date order',
    timeZone: 'Time zone, where the file names none',
    placeholder: 'UTC, or such as Europe/Berlin',
    columnsWithOtherNames: 'Columns with other names',
    severitiesOfYourOwn: 'Severities of your own',
  },
  uploadCard: {
    formats: {
      traces:
        'Jaeger JSON, OTLP (JSON or protobuf) or Zipkin v2: plain, gzip or zstd.',
      async: 'AsyncAPI 2 or 3, a Kafka topic export, or async-deps.yaml.',
      incidents:
        "CSV with a time, a service and a severity in each row, such as PagerDuty's, Jira's or ServiceNow's export.",
    },
    tableAboveListsMore: 'The table above lists {{more}} more.',
    wasImported: '{{name}} was imported: {{summary}}',
    wasNotImported: '{{name}} was not imported',
    uploadOf: 'Upload of {{name}}',
    sending: 'Sending {{name}}: {{percent}}%',
    reading: 'Reading {{name}}…',
    cancel: 'Cancel',
    uploadFile: 'Upload a file',
    description:
      'A file with the same name replaces the earlier one. A file that cannot be read changes nothing.',
    kindOfFile: 'Kind of file',
    chooseFile: 'Choose file',
  },
  useUpload: {
    itIsLargerThanGib:
      'It is larger than {{limit}} GiB. Gzip it, or export a shorter period.',
  },
} as const;
