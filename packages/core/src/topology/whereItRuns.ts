import {
  ANNOTATIONS,
  KUBERNETES_ANNOTATIONS,
  Service,
} from '@faultline/plugin-chaos-common';

/** The last word of a type says what it is: code or text that others use, or the ground that they run on. */
const NOT_A_PROGRAM =
  /(^|-)(librar(y|ies)|lib|sdk|package|module|plugin|framework|documentation|docs?|template|skeleton|chart|repo(sitory)?|image|dataset|dashboard|runbook|cli|account|subscription|tenant|project|resource-group|namespace|environment|region|zone|vpc|subnet|network|role|policy|secret|certificate|node-?(pool|group))$/;
const PLATFORM =
  /^(cluster|((aws|gcp|azure)-)?(kubernetes|k8s|eks|gke|aks|ecs|openshift|nomad)(-cluster)?)$/;
const HOSTED_ELSEWHERE =
  /(^|-)(external|third-party|saas|vendor|managed|mobile|ios|android|desktop|bucket|s3|rds|aurora|dynamodb|sqs|sns|lambda|cloudsql|bigquery|cdn|dns|topic)(-|$)/;

function typeOf({ type = '' }: Service): string {
  return type.toLowerCase().replace(/[\s_./]+/g, '-');
}

/** A library, a handbook or a cluster: nothing has a connection to it, and it has no replica. */
export function doesNotRun(service: Service): boolean {
  const type = typeOf(service);
  return NOT_A_PROGRAM.test(type) || PLATFORM.test(type);
}

/** Whether it may have replicas of ours, for all that the catalog and traces say. */
export function mayHaveReplicas(service: Service): boolean {
  const { annotations } = service;
  if (doesNotRun(service)) return false;
  return (
    Object.values(KUBERNETES_ANNOTATIONS).some(key => annotations[key]) ||
    !(annotations[ANNOTATIONS.host] || HOSTED_ELSEWHERE.test(typeOf(service)))
  );
}
