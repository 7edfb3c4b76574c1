export const signals = {
  correctionDialog: {
    asFaultlineFindsIt: 'As Faultline finds it',
    signalsOfIn: 'Signals of {{service}} in {{environment}}',
    save: 'Save',
    onlyItsOwnersCan:
      'Only its owners can change this. It counts for every drill that reaches {{service}} here.',
    counterOfRequests: 'Counter of requests',
    statusLabel: 'Status label',
    valuesThatAreFailures: 'Values that are failures',
    description:
      'Separated by commas. Leave it empty for HTTP and gRPC statuses.',
    routeLabel: 'Route label',
    histogramOfLatency: 'Histogram of latency',
  },
  signalTable: {
    fromWriter: 'From {{writer}}',
    foundByItsShape: 'Found by its shape',
    statusIn: 'status in {{statusLabels}}',
    routeIn: 'route in {{routeLabels}}',
    noRoute: 'no route',
    latencyIn: 'latency in {{histogram}}',
    noLatency: 'no latency',
    itsOwnersCorrection: "its owner's correction",
    whatToDo: 'What to do: {{remedy}}',
    itCountedRequestsWhile_one:
      'It counted {{count}} request while the baseline sent {{sent}}.',
    itCountedRequestsWhile_other:
      'It counted {{count}} requests while the baseline sent {{sent}}.',
    service: 'Service',
    state: 'State',
    probed: 'Probed',
    requestsAreCountedBy: 'Requests are counted by',
    correction: 'Correction',
    changeSignalsOf: 'Change the signals of {{service}}',
    change: 'Change',
    signals: 'Signals',
    callsAcrossFault: 'Calls across the fault are counted by {{counter}}.',
    freshCountsComeEvery:
      'Fresh counts come every {{lagSeconds}}, {{delaySeconds}} late.',
    freshCountsComeEveryLag: 'Fresh counts come every {{lagSeconds}}.',
    eachDrillChecksAll:
      "Each drill checks all this against its baseline's own requests.",
  },
} as const;
