export { LockAlert } from './LockAlert';
