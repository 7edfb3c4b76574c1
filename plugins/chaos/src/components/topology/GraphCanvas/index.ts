export { GraphCanvas } from './GraphCanvas';
export { layOut, NODE_SIZE } from './layOut';
