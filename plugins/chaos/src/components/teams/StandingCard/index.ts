export { StandingCard } from './StandingCard';
