import {
  Bound,
  RouteResult,
  StageMeasurements,
  VerdictCoverage,
} from '@faultline/plugin-chaos-common';
import { listed } from '../text/wording';
import { namesRoute } from '../signals/routes';
import { DrillScope, isRead, sendsLoad, WatchedService } from './DrillScope';
import { Effect } from './effects';
import { sum } from './Traffic';

const MAX_ROUTES_NAMED = 8;

/** Whether a service that receives the load counted clearly more requests than that, or more routes. */
function servesOthers(
  { users, services }: StageMeasurements,
  routes: RouteResult[],
  read: string[],
  { experiment }: DrillScope,
): boolean {
  const mix = experiment.workload.requests;
  const weightOf = (some: typeof mix): number =>
    sum(some.map(request => request.weight));
  return [...Map.groupBy(mix, request => request.service)].some(
    ([service, own]) => {
      const sent = ((users?.requestRate ?? 0) * weightOf(own)) / weightOf(mix);
      const served = routes.filter(
        ({ subject, route }) => subject === service && namesRoute(route),
      );
      return (
        read.includes(service) &&
        ((services[service]?.requestRate ?? 0) > 1.2 * sent + 2 ||
          (served.length > own.length && !own[0].script))
      );
    },
  );
}

/** Where no trace tells, a route that the fault did not move may never have met it. */
function untouchedRoutes(
  routes: RouteResult[],
  onLoad: Effect | undefined,
  { crossingShare, step: { target } }: DrillScope,
): string[] {
  const untouched = routes
    .filter(
      ({ subject, route }) =>
        subject === 'users' && !onLoad?.routes?.includes(route),
    )
    .map(({ route }) => route);
  return onLoad && crossingShare === 0 && untouched.length > 0
    ? [
        `The fault was not seen to touch ${listed(
          untouched,
          MAX_ROUTES_NAMED,
        )}, which may not use ${target.dependency ?? target.service}.`,
      ]
    : [];
}

/** What a verdict speaks for: which services, which routes and whose requests. */
export function coverageOf(
  {
    baseline,
    underChaos,
    bounds,
    routes,
    onLoad,
  }: {
    baseline: StageMeasurements;
    underChaos: StageMeasurements;
    bounds: Bound[];
    routes: RouteResult[];
    onLoad?: Effect;
  },
  scope: DrillScope,
): VerdictCoverage {
  const { experiment, step, watched } = scope;
  const { maxP95Ms, maxP99Ms } = experiment.hypothesis;
  const judged = watched.filter(member => member.judged);
  // The dependent of a faulted edge is at work, so a counter of its that stands still misses that work.
  const isUncounted = ({ role, service }: WatchedService): boolean =>
    role === 'target' &&
    [baseline, underChaos].every(
      ({ services }) => services[service]?.requests === 0,
    );
  const read = judged.filter(
    member => isRead(member, scope) && !isUncounted(member),
  );
  const unread = judged.filter(member => !read.includes(member));
  const ids = (members: WatchedService[]): string[] =>
    members.map(member => member.service);
  const busy = ids(read).filter(id => underChaos.services[id]?.requests);
  const about = (
    some: string[],
    sentence: (names: string) => string,
  ): string[] => (some.length > 0 ? [sentence(listed(some))] : []);
  const ownLoad = servesOthers(baseline, routes, ids(read), scope)
    ? 'own-load-and-others'
    : 'own-load';
  return {
    traffic: sendsLoad(experiment) ? ownLoad : 'existing',
    read: ids(read),
    unread: ids(unread),
    limits: [
      ...untouchedRoutes(routes, onLoad, scope),
      ...(step.consumer
        ? [
            'A backlog does not show whether a message was lost, or handled twice.',
          ]
        : []),
      ...unread.map(member => {
        const { service, signal } = member;
        if (isRead(member, scope))
          return `${service} counted no requests, so nothing shows how the work that calls ${step.target.dependency} fared.`;
        return signal && !signal.synthetic
          ? signal.message
          : `Probes show only that ${service} answers.`;
      }),
      ...about(
        ids(read).filter(id => !busy.includes(id)),
        names => `No request reached ${names} during the fault.`,
      ),
      ...about(
        busy.filter(
          id =>
            !routes.some(
              ({ subject, route }) => subject === id && namesRoute(route),
            ),
        ),
        names =>
          `The signals of ${names} do not tell routes apart, so only the drill's own requests were judged by route there.`,
      ),
      ...about(
        busy.filter(
          id =>
            (maxP95Ms || maxP99Ms) &&
            !bounds.some(
              ({ subject, unit }) => subject === id && unit === 'ms',
            ),
        ),
        names =>
          `Latency was not judged at ${names}, for lack of histogram buckets that could decide it.`,
      ),
      ...about(
        [
          ...new Set(
            routes
              .filter(({ state }) => state === 'failing-before')
              .map(({ route }) => route),
          ),
        ],
        names =>
          `${names} failed before the fault too, which was not held against it.`,
      ),
    ],
  };
}
