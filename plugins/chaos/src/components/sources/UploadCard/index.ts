export { UploadCard } from './UploadCard';
