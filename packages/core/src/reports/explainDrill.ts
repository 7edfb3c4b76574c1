import {
  DrillReport,
  hasSeveralSteps,
  Measurement,
  ReachMember,
  RouteResult,
} from '@faultline/plugin-chaos-common';
import { brokenBacklogBounds, drainBoundOf } from '../drills/judgeBacklog';
import { descriptorOf } from '../faults/FAULTS';
import { counted, listed } from '../text/wording';
import { namesRoute } from '../signals/routes';
import { describeCounts, formatObserved, formatShare } from '../text/format';
import { nameSteps } from '../text/steps';
import { recommendationsFor } from './recommendationsFor';
import { summariseSweep } from '../sweeps/summariseSweep';

const MAX_ROUTES_NAMED = 5;

function asClause(sentence: string): string {
  return sentence
    .replace(/\.$/, '')
    .replace(/^(The|There|A|An|No|Only|Without|Users|Nothing|It)\b/, word =>
      word.toLocaleLowerCase('en-US'),
    );
}

const WHOSE = {
  'own-load': "the drill's own load",
  'own-load-and-others': "the drill's load and other traffic",
  existing: 'existing traffic',
};

function describePass(report: DrillReport): string {
  const { coverage, routes = [], traffic } = report;
  const isOne = !hasSeveralSteps(report.experiment);
  const {
    read = [],
    unread = [],
    traffic: whose = 'own-load',
  } = coverage ?? {};
  const named = routes.filter(
    ({ subject, route, state }) =>
      state === 'held' && namesRoute(route) && !unread.includes(subject),
  );
  // The load and a service spell one route in two ways, so the larger of their lists is counted.
  const routeCount = Math.max(
    0,
    ...[...Map.groupBy(named, route => route.subject).values()].map(
      each => each.length,
    ),
  );
  const drain = drainBoundOf(report);
  const held = [
    drain && isOne
      ? `about ${
          traffic!.requests
        } messages met it, the backlog was gone ${formatObserved(
          drain,
        )} after it, the hypothesis held`
      : `the hypothesis held over about ${traffic!.requests} ${
          isOne ? 'requests that met it' : 'or more requests that met each'
        }`,
    ` (${WHOSE[whose]}`,
    routeCount > 0 ? ` on ${counted(routeCount, 'route')}` : '',
    read.length > 0 ? `, read at ${listed(read)})` : ')',
  ].join('');
  const limit =
    unread.length > 0
      ? `, but the real traffic of ${listed(unread)} could not be read`
      : '';
  return `Passed${limit}: ${
    isOne ? 'the' : 'each'
  } fault landed, ${held}, and the system recovered`;
}

/** The guard acted on a few seconds. Where the whole fault shows the same, the sentence gives the report's own figures. */
function whyStopped({ stopReason, bounds, experiment }: DrillReport): string {
  const budget = experiment.blastRadius.maxErrorRate;
  const { counts, steps } =
    bounds.find(
      ({ subject, label }) => subject === 'users' && label === 'Success rate',
    ) ?? {};
  return stopReason!.rule === 'error-budget' &&
    counts &&
    counts.failures > budget * counts.requests
    ? `${formatShare(
        counts.failures / counts.requests,
      )} of users' requests failed${
        steps ? ` during ${nameSteps(steps)}` : ''
      } (${describeCounts(
        counts,
        hasSeveralSteps(experiment) ? '' : "the fault's ",
      )}), over the error budget of ${formatShare(budget)}`
    : asClause(stopReason!.message);
}

/** The load and a service spell one route differently: with or without its method, and with other names for its ids. */
function isSameRoute(...names: [string, string]): boolean {
  const [a, b] = names.map(name => name.split(/[ /]/));
  const [longer, shorter] = a.length >= b.length ? [a, b] : [b, a];
  // One may lack the method, and a parameter stands for any value.
  const parts = longer.slice(shorter[0] === '' && longer[0] !== '' ? 1 : 0);
  return (
    parts.length === shorter.length &&
    parts.every(
      (part, index) =>
        part === shorter[index] ||
        [part, shorter[index]].some(each => /^[:{<]/.test(each)),
    )
  );
}

function failedRoutes(
  { routes = [], hypothesisHeld }: DrillReport,
  said = '',
): string {
  const isOurs = ({ subject }: RouteResult): number =>
    Number(subject === 'users');
  const failed = routes
    .filter(({ state, route }) => state === 'failed' && namesRoute(route))
    .sort((a, b) => isOurs(b) - isOurs(a))
    .map(({ route }) => route);
  const told = failed.filter(route => said.startsWith(`${route} failed `));
  const names = failed.filter(
    (route, index) =>
      ![...told, ...failed.slice(0, index)].some(other =>
        isSameRoute(route, other),
      ),
  );
  return hypothesisHeld === false && names.length > 0
    ? `, with failures on ${listed(names, MAX_ROUTES_NAMED)}`
    : '';
}

function whatHappened(report: DrillReport, cause?: string): string {
  const blockers = report.preflight.filter(check => !check.passed);
  const { sweep, verdict, stopReason } = report;
  if (sweep)
    return `${verdict![0].toUpperCase()}${verdict!.slice(1)}: ${
      stopReason ? `${asClause(stopReason.message)}, after ` : ''
    }${summariseSweep(sweep)}${cause ? `, but ${cause}` : ''}`;
  switch (report.verdict) {
    case 'passed':
      return describePass(report);
    case 'refused':
      return `Refused: ${asClause(blockers[0].message)}${
        blockers.length > 1 ? ` (and ${blockers.length - 1} more)` : ''
      }`;
    case 'aborted':
      return `Aborted${
        report.hypothesisHeld === false ? ' with the hypothesis broken' : ''
      }: ${whyStopped(report)}${failedRoutes(report)}`;
    default:
      return `${
        report.verdict === 'failed' ? 'Failed' : 'Inconclusive'
      }: ${cause}${failedRoutes(report, cause)}`;
  }
}

/** The end of a finished report's first sentence. */
function cleanlinessOf({
  cleanup,
  recovery,
  verdict,
  experiment,
}: DrillReport): string {
  const isOne = !hasSeveralSteps(experiment);
  if (cleanup === 'not-needed') return 'nothing was injected.';
  if (cleanup === 'unconfirmed')
    return `${isOne ? 'the' : 'a'} fault may still be there.`;
  const gone = `${isOne ? 'the' : 'every'} fault is confirmed gone`;
  if (verdict === 'passed') return `${gone}.`;
  if (!recovery) return `${gone}, but recovery was not measured.`;
  return recovery.recovered
    ? `${gone} and the system recovered.`
    : `${gone}, but not everything is back to normal.`;
}

function stateOf(
  before: Measurement | null | undefined,
  during: Measurement | null | undefined,
): DrillReport['reach'][number]['state'] {
  if (!before || !during) return 'unknown';
  if (during.requestRate === 0) return 'no-traffic';
  const failsMore =
    (before.successRate ?? 1) - (during.successRate ?? 1) > 0.01 &&
    during.failures !== 1;
  const usualMs = before.p95Range ? before.p95Range.atMostMs : before.p95Ms;
  const isSlower = [
    [usualMs, during.p95Range?.overMs ?? during.p95Ms],
    [before.meanMs, during.meanMs],
  ].some(
    ([usual, now]) =>
      typeof usual === 'number' &&
      (now ?? 0) > Math.max(2 * usual, usual + 100),
  );
  return failsMore || isSlower ? 'degraded' : 'healthy';
}

/** A replica that is down reports nothing of itself, so its callers' view counts. */
function wasTakenDown({
  experiment,
  baseline,
  underChaos,
}: DrillReport): boolean {
  return (
    descriptorOf(experiment.fault).replicas !== undefined &&
    stateOf(baseline?.path, underChaos?.path) === 'degraded'
  );
}

function reachStateOf(
  { service }: ReachMember,
  report: DrillReport,
): DrillReport['reach'][number]['state'] {
  const failsOnRoute = report.routes?.some(
    ({ subject, state }) => subject === service && state === 'failed',
  );
  const fellBehind = brokenBacklogBounds(report).some(
    ({ subject }) => subject === service,
  );
  if (
    failsOnRoute ||
    fellBehind ||
    (service === report.service && wasTakenDown(report))
  )
    return 'degraded';
  const state = stateOf(
    report.baseline?.services[service],
    report.underChaos?.services[service],
  );
  const signal = report.signals?.services.find(
    each => each.service === service,
  );
  const isUnread =
    signal?.state === 'unrecognised' || signal?.state === 'stale';
  return isUnread && state !== 'degraded' ? 'unknown' : state;
}

/** Adds to a judged report what a reader needs: its first sentence, who was hurt, and what to do. */
export function explainDrill(report: DrillReport, cause?: string): DrillReport {
  return {
    ...report,
    summary: `${whatHappened(report, cause)}; ${cleanlinessOf(report)}`,
    reach: report.reach.map(member => ({
      ...member,
      state: reachStateOf(member, report),
    })),
    recommendations: recommendationsFor(report),
  };
}

/** Brings a finished report's words up to date after its cleanup has been confirmed late. */
export function explainCleanup(report: DrillReport): DrillReport {
  const happened = report.summary.slice(0, report.summary.lastIndexOf('; '));
  return {
    ...report,
    summary: `${happened}; ${cleanlinessOf(report)}`,
    recommendations: recommendationsFor(report),
  };
}
