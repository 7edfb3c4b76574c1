export { ChangeTable } from './ChangeTable';
