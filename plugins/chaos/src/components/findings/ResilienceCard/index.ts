export { ResilienceCard } from './ResilienceCard';
