export { elementsOf, groupOf, type Grouping } from './elementsOf';
export { CANVAS_HEIGHT, GraphCanvas } from './GraphCanvas';
export { DRILL_COLOR } from './styleFor';
