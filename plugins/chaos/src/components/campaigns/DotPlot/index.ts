export { DotPlot } from './DotPlot';
