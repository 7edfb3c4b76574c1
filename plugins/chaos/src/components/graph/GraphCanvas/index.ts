export { GraphCanvas } from './GraphCanvas';
