export { RoutesCard } from './RoutesCard';
