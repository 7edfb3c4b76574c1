import { createTranslationRef } from '@backstage/frontend-plugin-api';
import { campaigns } from './messages/campaigns';
import { common } from './messages/common';
import { constraints } from './messages/constraints';
import { coverage } from './messages/coverage';
import { diagnosis } from './messages/diagnosis';
import { drills } from './messages/drills';
import { experiments } from './messages/experiments';
import { findings } from './messages/findings';
import { labels } from './messages/labels';
import { outages } from './messages/outages';
import { page } from './messages/page';
import { proposals } from './messages/proposals';
import { ranking } from './messages/ranking';
import { reports } from './messages/reports';
import { safety } from './messages/safety';
import { schedules } from './messages/schedules';
import { search } from './messages/search';
import { series } from './messages/series';
import { service } from './messages/service';
import { setup } from './messages/setup';
import { signals } from './messages/signals';
import { sweeps } from './messages/sweeps';
import { teams } from './messages/teams';
import { topology } from './messages/topology';

/** The text of Faultline's pages, for an app to translate or reword. */
export const chaosTranslationRef = createTranslationRef({
  id: 'chaos',
  messages: {
    campaigns,
    common,
    constraints,
    coverage,
    diagnosis,
    drills,
    experiments,
    findings,
    labels,
    outages,
    page,
    proposals,
    ranking,
    reports,
    safety,
    schedules,
    search,
    series,
    service,
    setup,
    signals,
    sweeps,
    teams,
    topology,
  },
});
