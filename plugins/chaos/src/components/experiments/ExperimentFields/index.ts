export { ExperimentFields } from './ExperimentFields';
export { type Draft, draftOf, withTerms } from './Draft';
export { limitsIn, problemOf } from './settingsOf';
