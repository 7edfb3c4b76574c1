export { HaltAlert } from './HaltAlert';
