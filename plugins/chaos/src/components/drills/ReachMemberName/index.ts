export { ReachMemberName } from './ReachMemberName';
