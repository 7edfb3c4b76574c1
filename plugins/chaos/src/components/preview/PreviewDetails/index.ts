export { PreviewDetails } from './PreviewDetails';
