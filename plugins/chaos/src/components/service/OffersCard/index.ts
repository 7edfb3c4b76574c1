export { OffersCard } from './OffersCard';
