import { Incident, Topology } from '@faultline/plugin-chaos-common';
import { Access } from '../access/Access';
import { Audit } from '../access/Audit';
import { DrillService } from '../drills/DrillService';
import { DrillWorker } from '../drills/DrillWorker';
import { DrillStore } from '../drills/store/DrillStore';
import { SafetyStore } from '../drills/store/SafetyStore';
import { ExperimentService } from '../experiments/ExperimentService';
import { FindingsFeature } from '../findings/createFindingsFeature';
import { Notifier } from '../notifications/Notifier';
import { Settings } from '../platform/readSettings';
import { DrillContext } from '../preflight/DrillContext';
import { BlackoutStore } from '../schedules/blackouts/BlackoutStore';
import { Hosts } from '../scm/Hosts';
import { FixStore } from './FixStore';
import { Places } from './Places';

/** What fixes use of the rest of the plugin. */
export interface FixDependencies {
  context: DrillContext;
  settings: Pick<Settings, 'fixes' | 'limits'>;
  access: Access;
  audit: Audit;
  drills: DrillService;
  store: DrillStore;
  safety: Pick<SafetyStore, 'halt'>;
  worker: Pick<DrillWorker, 'wake'>;
  experiments: ExperimentService;
  findings: Pick<FindingsFeature, 'store' | 'handlers' | 'catchUp'>;
  ranking: {
    topology(): Promise<Topology>;
    openIncident(serviceId: string): Promise<Incident | undefined>;
  };
  notifier: Notifier;
}

export interface FixParts extends FixDependencies {
  fixes: FixStore;
  blackouts: BlackoutStore;
  hosts: Hosts;
  places: Places;
  /** The portal's addresses, for links and commands. */
  urls: { app: string; backend: string };
}
