import { Incident, Topology } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { Access } from '../access/Access';
import { Audit } from '../access/Audit';
import { DrillService } from '../drills/DrillService';
import { DrillWorker } from '../drills/DrillWorker';
import { SafetyStore } from '../drills/store/SafetyStore';
import { ExperimentService } from '../experiments/ExperimentService';
import { Notifier } from '../notifications/Notifier';
import { Settings } from '../platform/readSettings';
import { DrillContext } from '../preflight/DrillContext';
import { PlanningFeature } from '../proposals/createPlanningFeature';
import { Authority } from './Authority';
import { BlackoutStore } from './blackouts/BlackoutStore';
import { FiringStore } from './store/FiringStore';
import { ScheduleStore } from './store/ScheduleStore';

/** What schedules use of the rest of the plugin. */
export interface ScheduleDependencies {
  knex: Knex;
  context: DrillContext;
  settings: Pick<Settings, 'schedules' | 'limits'>;
  access: Access;
  audit: Audit;
  drills: DrillService;
  safety: Pick<SafetyStore, 'halt'>;
  worker: Pick<DrillWorker, 'wake'>;
  experiments: ExperimentService;
  planning: Pick<PlanningFeature, 'planner' | 'survey'>;
  ranking: {
    topology(): Promise<Topology>;
    openIncident(serviceId: string): Promise<Incident | undefined>;
  };
  notifier: Notifier;
}

export interface ScheduleParts extends ScheduleDependencies {
  authority: Authority;
  schedules: ScheduleStore;
  firings: FiringStore;
  blackouts: BlackoutStore;
}
