import {
  Deployment,
  DrillEvidence,
  Incident,
  Place,
} from '@faultline/plugin-chaos-common';
import { ServiceMap } from '../topology/buildTopology';
import { CompleteSettings } from './RankingSettings';
import { SuggestableFaults } from './SuggestableFaults';

export interface ModelInput {
  map: ServiceMap;
  now: Date;
  /** By service id. */
  incidents: Map<string, Incident[]>;
  evidence: DrillEvidence[];
  deployments: Deployment[];
  suggestable: SuggestableFaults;
  settings: CompleteSettings;
}

/** What a model says about one service. */
export type Score = Omit<
  Place,
  'rank' | 'entityRef' | 'title' | 'type' | 'owner' | 'system' | 'runsAt'
>;

export type Model = (input: ModelInput) => {
  scores: Score[];
  warnings: string[];
};
