export { FunnelCard } from './FunnelCard';
