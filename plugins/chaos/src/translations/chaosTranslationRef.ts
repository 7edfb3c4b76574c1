import {
  createTranslationRef,
  TranslationRef,
} from '@backstage/frontend-plugin-api';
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

const messages = {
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
};

type Entries<Tree, Prefix extends string = ''> = {
  [Name in keyof Tree & string]: Tree[Name] extends string
    ? { key: `${Prefix}${Name}`; text: Tree[Name] }
    : Entries<Tree[Name], `${Prefix}${Name}.`>;
}[keyof Tree & string];

/** The English text of each key. Backstage's own inference passes TypeScript's limits at this size. */
export type Messages = {
  [Entry in Entries<typeof messages> as Entry['key']]: Entry['text'];
};

/** The text of Faultline's pages, for an app to translate or reword. */
export const chaosTranslationRef = createTranslationRef({
  id: 'chaos',
  messages: messages as {},
}) as unknown as TranslationRef<'chaos', Messages>;
