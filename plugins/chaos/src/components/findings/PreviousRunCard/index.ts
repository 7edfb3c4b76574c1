export { PreviousRunCard } from './PreviousRunCard';
