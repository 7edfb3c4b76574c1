export { FiringsDialog } from './FiringsDialog';
