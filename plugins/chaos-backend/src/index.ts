export { chaosServiceResourceRef, isServiceOwner } from './access/ownerRule';
export { chaosPlugin as default } from './plugin';
