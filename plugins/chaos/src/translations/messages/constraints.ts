export const constraints = {
  faultFields: {
    faults: 'Faults',
    rangesOfFaultsParameters: "Ranges of the faults' parameters",
    rangesOf: 'Ranges of {{type}}',
    least: 'Least {{name}}',
    most: 'Most {{name}}',
  },
  limitsCard: {
    teamLimits: 'Team limits',
    description:
      "The owners can narrow the platform's constraints for this service.",
    editLimits: 'Edit limits',
    what: 'the limits',
    onlyPlatformsConstraintsApply: "Only the platform's constraints apply.",
    changedBy: 'Changed by {{updatedBy}} {{when}}.',
    onlyItsOwners:
      "Only its owners and Faultline's administrators can change them.",
  },
  limitsDialog: {
    teamLimits: 'Team limits',
    emptyFieldLeavesPlatformsValue:
      "An empty field leaves the platform's value. These limits can only be tighter than the platform's.",
    longestFaultS: 'Longest fault (s)',
    largestErrorBudget: 'Largest error budget (%)',
    highestLoadRequestsS: 'Highest load (requests/s)',
    mostReplicas: 'Most replicas',
    orShareOfReplicas: 'Or share of replicas (%)',
    environments: 'Environments',
    workloads: 'Workloads',
    requestsMayWrite: 'Requests may write',
    couldNotSaveLimits: 'Could not save the limits',
    clearAll: 'Clear all',
    cancel: 'Cancel',
    saveLimits: 'Save limits',
  },
  describeNarrowing: {
    only: {
      environments: 'Only these environments: {{names}}.',
      namespaces: 'Only these namespaces: {{names}}.',
      faults: 'Only these faults: {{names}}.',
      workloads: 'Only these workloads: {{names}}.',
    },
    none: {
      environments: 'No environments, so no drill can run.',
      namespaces: 'No namespaces, so no drill can run.',
      faults: 'No faults, so no drill can run.',
      workloads: 'No workloads, so no drill can run.',
    },
    atMost: '{{fault}}: {{parameter}} at most {{max}}.',
    atLeast: '{{fault}}: {{parameter}} at least {{min}}.',
    atLeastMostMax:
      '{{fault}}: {{parameter}} at least {{min}} and at most {{max}}.',
    loadOfAtMost: 'Load of at most {{maxRps}}.',
    noRequestsThatWrite: 'No requests that write.',
    atMostReplicas: 'At most {{replicas}}.',
    faultsLastAtMost: 'Faults last at most {{maxDurationSeconds}}.',
    errorBudgetOfAtMost: 'An error budget of at most {{maxErrorRate}}.',
  },
  fields: {
    platform: 'Platform: {{platform}}',
  },
} as const;
