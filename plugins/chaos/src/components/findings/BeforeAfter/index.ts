export { BeforeAfter } from './BeforeAfter';
