export function namespaceObject(
  name: string,
  labels: object = { 'faultline/drills': 'enabled' },
): any {
  return { kind: 'Namespace', metadata: { name, labels } };
}

/** A settled Deployment, its Service and its two ready pods. */
export function runningService(
  name: string,
  namespace = 'shop',
  moreLabels: object = {},
): any[] {
  const matchLabels = { app: name };
  const labels = {
    ...matchLabels,
    'backstage.io/kubernetes-id': name,
    ...moreLabels,
  };
  const spec = {
    containers: [
      { name, image: 'app:1', ports: [{ name: 'web', containerPort: 3000 }] },
    ],
  };
  const pod = (suffix: string) => ({
    kind: 'Pod',
    metadata: {
      name: `${name}-abc-${suffix}`,
      namespace,
      labels: { ...labels, 'pod-template-hash': 'abc' },
      ownerReferences: [
        { kind: 'ReplicaSet', name: `${name}-abc`, controller: true },
      ],
    },
    spec,
    status: {
      phase: 'Running',
      conditions: [{ type: 'Ready', status: 'True' }],
    },
  });
  return [
    {
      kind: 'Deployment',
      metadata: { name, namespace, labels, generation: 1 },
      spec: {
        replicas: 2,
        selector: { matchLabels },
        template: { metadata: { labels }, spec },
      },
      status: { observedGeneration: 1, replicas: 2, updatedReplicas: 2 },
    },
    {
      kind: 'Service',
      metadata: { name, namespace },
      spec: {
        selector: matchLabels,
        clusterIP: '127.0.0.1',
        ports: [
          { name: 'grpc', port: 9090, targetPort: 9090 },
          { name: 'http', port: 80, targetPort: 'web' },
        ],
      },
    },
    pod('1'),
    pod('2'),
  ];
}
