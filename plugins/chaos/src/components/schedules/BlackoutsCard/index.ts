export { BlackoutsCard } from './BlackoutsCard';
