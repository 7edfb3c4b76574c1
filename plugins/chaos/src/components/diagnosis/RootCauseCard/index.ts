export { RootCauseCard } from './RootCauseCard';
