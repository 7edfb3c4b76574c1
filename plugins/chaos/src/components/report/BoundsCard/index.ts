export { BoundsCard } from './BoundsCard';
