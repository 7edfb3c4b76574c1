export { ClusterSurvey } from './ClusterSurvey';
export type { FoundNamespace } from './ClusterSurvey';
export type { FoundPrometheus } from './findPrometheus';
export type { FoundWorkload } from './surveyWorkload';
