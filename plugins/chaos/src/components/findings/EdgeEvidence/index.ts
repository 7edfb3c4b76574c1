export { EdgeEvidence } from './EdgeEvidence';
