export { AlertmanagerSilences } from './AlertmanagerSilences';
