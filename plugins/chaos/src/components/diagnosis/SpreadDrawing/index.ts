export { SpreadDrawing } from './SpreadDrawing';
