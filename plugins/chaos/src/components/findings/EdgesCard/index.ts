export { EdgesCard } from './EdgesCard';
