import {
  ANNOTATIONS,
  KUBERNETES_ANNOTATIONS,
  Service,
} from '@faultline/plugin-chaos-common';

/** The last word of a type says what it is: code or text that others use, or the ground that they run on. */
const NOT_A_PROGRAM =
  /(^|-)(librar(y|ies)|lib|sdk|package|module|plugin|framework|documentation|docs?|template|skeleton|chart|repo(sitory)?|image|runbook|cli|resource-group|region|zone|vpc|subnet|role|policy|secret|certificate|node-?(pool|group))$/;
/** After a product's name these are real dependencies, such as a `storage-account` or a `pubsub-subscription`. */
const GROUND =
  /^((aws|gcp|google|azure|cloud|kubernetes|k8s|openshift|github|gitlab|iam|service|billing|virtual|vpc)-)*(account|subscription|tenant|project|namespace|environment|network|dataset)$/;
const PLATFORM =
  /^(cluster|((aws|gcp|azure)-)?(kubernetes|k8s|eks|gke|aks|ecs|openshift|nomad)(-cluster)?)$/;
const HOSTED_ELSEWHERE =
  /(^|-)(external|third-party|saas|vendor|managed|mobile|ios|android|desktop|bucket|s3|rds|aurora|dynamodb|sqs|sns|lambda|cloudsql|bigquery|cdn|dns|topic)(-|$)|-(account|subscription|tenant|namespace|dataset)$/;

function typeOf({ type = '' }: Service): string {
  return type.toLowerCase().replace(/[\s_./]+/g, '-');
}

/** A library, a handbook or a cluster: nothing has a connection to it, and it has no replica. */
export function doesNotRun(service: Service): boolean {
  const type = typeOf(service);
  const { id, selector } = KUBERNETES_ANNOTATIONS;
  if (PLATFORM.test(type)) return true;
  return (
    (NOT_A_PROGRAM.test(type) || GROUND.test(type)) &&
    ![id, selector, ANNOTATIONS.host].some(key => service.annotations[key])
  );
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
