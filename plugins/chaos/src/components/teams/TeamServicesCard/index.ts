export { TeamServicesCard } from './TeamServicesCard';
