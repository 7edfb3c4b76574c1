import { DrillReport } from '@faultline/plugin-chaos-common';
import { ExportStore } from '../diagnosis/ExportStore';
import { Analysis } from '../platform/Analysis';
import { PreflightContext } from '../preflight/PreflightContext';

/** Told of each drill that ends. A failure here is logged, and changes nothing. */
export type DrillListener = (report: DrillReport) => Promise<void>;

/** What running a drill depends on. */
export interface DrillContext extends PreflightContext {
  analysis: Analysis;
  /** Called once each stage of a drill is stored. It must not throw. */
  onStage?(report: DrillReport): void;
  /** Without it, drills are not diagnosed. */
  exports?: Pick<ExportStore, 'save'>;
}
