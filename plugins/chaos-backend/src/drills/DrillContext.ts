import { LoggerService } from '@backstage/backend-plugin-api';
import { Clock } from '@faultline/connectors';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { ExportStore } from '../diagnosis/ExportStore';
import { NarrowingStore } from '../planning/constraints/NarrowingStore';
import { Settings } from '../settings/readSettings';
import { CorrectionStore } from '../signals/CorrectionStore';
import { Sites } from '../sites/Site';
import { SafetyStore } from './store/SafetyStore';

/** Told of each drill that ends. A failure here is logged, and changes nothing. */
export type DrillListener = (report: DrillReport) => Promise<void>;

/** What planning and running a drill depend on. */
export interface DrillContext {
  clock: Clock;
  logger: LoggerService;
  settings: Pick<Settings, 'constraints' | 'drills' | 'headerSets'>;
  /** Teams' own limits. Read them through `constraintsFor`. */
  narrowings?: Pick<NarrowingStore, 'get'>;
  corrections?: Pick<CorrectionStore, 'of'>;
  sites: Sites;
  /** Called once each stage of a drill is stored. It must not throw. */
  onStage?(report: DrillReport): void;
  /** Without it, drills are not diagnosed. */
  exports?: Pick<ExportStore, 'save'>;
  safety: Pick<SafetyStore, 'halt' | 'locks'>;
}
