export { ReportActions } from './ReportActions';
