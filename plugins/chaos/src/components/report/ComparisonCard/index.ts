export { ComparisonCard } from './ComparisonCard';
