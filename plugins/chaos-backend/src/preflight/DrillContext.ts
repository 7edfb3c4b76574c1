import { LoggerService } from '@backstage/backend-plugin-api';
import { Clock } from '@faultline/connectors';
import { Halt, TargetLock } from '@faultline/plugin-chaos-common';
import { ConstraintSources } from '../constraints/constraintsFor';
import { Environments } from '../environments/ConfiguredEnvironment';
import { Analysis } from '../platform/Analysis';
import { Settings } from '../platform/readSettings';
import { CorrectionStore } from '../signals/CorrectionStore';

/** What planning and running a drill depends on. */
export interface DrillContext extends ConstraintSources {
  analysis: Analysis;
  clock: Clock;
  logger: LoggerService;
  settings: Pick<
    Settings,
    'constraints' | 'drills' | 'headerSets' | 'k6Scripts'
  >;
  corrections?: Pick<CorrectionStore, 'of'>;
  environments: Environments;
  /** For commands that people are to run. */
  portalUrl?: string;
  safety: { halt(): Promise<Halt | null>; locks(): Promise<TargetLock[]> };
}
