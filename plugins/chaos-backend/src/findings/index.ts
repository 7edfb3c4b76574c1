export { createFindingsFeature } from './createFindingsFeature';
export { EvidenceStore } from './EvidenceStore';
