export { LimitsCard } from './LimitsCard';
