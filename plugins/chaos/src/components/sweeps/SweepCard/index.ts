export { SweepCard } from './SweepCard';
