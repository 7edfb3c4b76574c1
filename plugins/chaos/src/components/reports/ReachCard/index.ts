export { ReachCard } from './ReachCard';
