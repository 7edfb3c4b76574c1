/** Annotations that Faultline reads on catalog entities. */
export const ANNOTATIONS = {
  /** Other names of the service in traces and incidents, comma-separated. */
  aliases: 'faultline/aliases',
  /** `true` on a service that users call directly although other services call it too. */
  entryPoint: 'faultline/entry-point',
  /** The folder of a service's experiment files, relative to its source location. */
  experiments: 'faultline/experiments',
  /** On a service or a Group: the file that says what the gate requires. */
  gatePolicy: 'faultline/gate-policy',
  /** `host:port` of a dependency that runs outside the environment. */
  host: 'faultline/host',
  /** Where a finding is filed: an address with `{title}` and `{body}` in it. */
  issueUrl: 'faultline/issue-url',
  /** The folder of the service's manifests: a path from its source location, or an address. */
  manifests: 'faultline/manifests',
  /** How the service is called: `http`, `https`, `grpc` or `tcp`. */
  protocol: 'faultline/protocol',
  /** On a consumer: the queues, topics or consumer groups that it reads, comma-separated. */
  queues: 'faultline/queues',
  /** The name of the service's workload, where its labels match several. */
  workload: 'faultline/workload',
  /** The service's own objective, such as `0.995`. */
  minSuccessRate: 'faultline/min-success-rate',
  /** The service's own objective, in milliseconds. */
  maxP99Ms: 'faultline/max-p99-ms',
} as const;

/** The annotations by which Backstage's Kubernetes plugin finds an entity's workload. */
export const KUBERNETES_ANNOTATIONS = {
  id: 'backstage.io/kubernetes-id',
  selector: 'backstage.io/kubernetes-label-selector',
  namespace: 'backstage.io/kubernetes-namespace',
} as const;

/** Labels that Faultline reads on, or puts on, Kubernetes objects. */
export const LABELS = {
  /** Must be `enabled` on a namespace in which drills run. */
  drills: 'faultline/drills',
  /** The owning group of a workload or namespace. As an annotation, it may be a full entity reference. */
  owner: 'faultline/owner',
  /** The id of the drill that created an object. */
  drill: 'faultline/drill',
} as const;
