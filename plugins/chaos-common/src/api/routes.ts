import { z } from 'zod';
import { campaignRoutes } from './campaignRoutes';
import { drillRoutes } from './drillRoutes';
import { experimentRoutes } from './experimentRoutes';
import { fileRoutes } from './fileRoutes';
import { findingRoutes } from './findingRoutes';
import { rankingRoutes } from './rankingRoutes';
import { ApiRoute } from './route';
import { scheduleRoutes } from './scheduleRoutes';
import { summaryRoutes } from './summaryRoutes';

type Api = typeof rankingRoutes &
  typeof experimentRoutes &
  typeof drillRoutes &
  typeof fileRoutes &
  typeof findingRoutes &
  typeof scheduleRoutes &
  typeof summaryRoutes &
  typeof campaignRoutes;

/** Every route, by subject and name. The router, the clients and the OpenAPI file come from it. */
export const API: Api = {
  ...rankingRoutes,
  ...experimentRoutes,
  ...drillRoutes,
  ...fileRoutes,
  ...findingRoutes,
  ...scheduleRoutes,
  ...summaryRoutes,
  ...campaignRoutes,
};

export type ApiSubject = keyof Api;
export type RouteName<Subject extends ApiSubject = ApiSubject> = {
  [Each in Subject]: keyof Api[Each] & string;
}[Subject];
export type RouteOf<Name> = {
  [Each in ApiSubject]: Api[Each][Name & keyof Api[Each]];
}[ApiSubject];

/** One part of a route as its schema gives it, or else the word that stands in its place. */
export type RoutePart<
  Name,
  Part extends keyof ApiRoute,
> = RouteOf<Name> extends Record<Part, infer Given>
  ? Given extends z.ZodType
    ? z.output<Given>
    : Given
  : void;

export const ROUTES: Record<RouteName, ApiRoute> = Object.assign(
  {},
  ...Object.values(API),
);
