export const outages = {
  outageCard: {
    what: 'the nodes and zones',
    noServiceIsKnown: 'No service is known to run on a node',
    noServiceIsKnownHint:
      'This needs a Kubernetes environment with services of the catalog in it.',
    nodeOrZone: 'Node or zone',
    chooseOne: 'Choose one',
    zoneInServices_one:
      'Zone {{name}} in {{environment}} ({{count, number}} service)',
    zoneInServices_other:
      'Zone {{name}} in {{environment}} ({{count, number}} services)',
    nodeInServices_one:
      'Node {{name}} in {{environment}} ({{count, number}} service)',
    nodeInServices_other:
      'Node {{name}} in {{environment}} ({{count, number}} services)',
    loseNodeOrZone: 'Lose a node or a zone',
    description:
      "Takes down the replicas there of every service that you may drill, all at once. The node itself, and everyone else's pods, are left alone.",
    close: 'Close',
    planOutage: 'Plan an outage',
  },
  outagePlan: {
    effects: {
      'pod-failure': 'They stop serving until the end',
      'pod-kill': 'They are killed, and then replaced',
    },
    service: 'Service',
    replicasThere: 'Replicas there',
    wouldRemain: 'Would remain',
    remaining: '{{remaining}} of {{total}}',
    none: 'None',
    inDrill: 'In the drill',
    theyAreLeftAlone: 'They are left alone',
    loseZone: 'Lose the zone {{name}}',
    loseNode: 'Lose the node {{name}}',
    what: 'the services that run there',
    servicesInZone: 'Services in the zone {{name}}',
    servicesInNode: 'Services in the node {{name}}',
    previewOutage: 'Preview the outage',
    noServiceThereCan: 'No service there can take part.',
  },
} as const;
