import { Fix } from '@faultline/plugin-chaos-common';
import lodash from 'lodash';
import { Change } from './Change';
import { NoPlan } from './files/NoPlan';

type MeshFix = Extract<Fix, { host: string }>;

interface Route {
  match?: object[];
  route?: unknown;
  timeout?: string;
  retries?: { attempts?: number };
}

function hasFix({ timeout = '', retries }: Route, fix: MeshFix): boolean {
  if (fix.type === 'mesh-retries')
    return !!retries && (retries.attempts ?? 0) <= fix.retries;
  const [, amount, unit] = /^([\d.]+)(ms|s)$/.exec(timeout) ?? [];
  const ms = Number(amount) * (unit === 's' ? 1000 : 1);
  return ms > 0 && ms <= fix.timeoutMs;
}

/** The caller gets a route of its own, since what was measured says nothing of other callers. */
function withCallersRoute(routes: Route[], fix: MeshFix): Route[] {
  const match = [{ sourceLabels: fix.selector }];
  const setting =
    fix.type === 'mesh-timeout'
      ? { timeout: `${fix.timeoutMs / 1000}s` }
      : { retries: { attempts: fix.retries } };
  const isForOthers = (route: Route | null): boolean =>
    !!route?.match &&
    lodash
      .map(route.match, 'sourceLabels')
      .every(labels => labels && !lodash.isMatch(fix.selector, labels));
  const index = routes.findIndex(route => !isForOthers(route));
  const taken = routes[index];
  if (!taken?.route || (taken.match && !lodash.isEqual(taken.match, match)))
    throw new NoPlan(
      `The VirtualService for ${fix.host} routes by more than the caller, and the measurement does not tell which routes need the fix.`,
    );
  if (hasFix(taken, fix)) return routes;
  return taken.match
    ? routes.with(index, { ...taken, ...setting })
    : routes.toSpliced(index, 0, {
        match,
        ...lodash.omit(taken, 'name'),
        ...setting,
      });
}

export function meshChangeOf(fix: MeshFix): Change {
  const { host } = fix;
  const kind = 'VirtualService';
  return {
    anchor: fix.workload,
    fields: [
      {
        key: 'http',
        next: routes =>
          withCallersRoute(Array.isArray(routes) ? routes : [], fix),
      },
    ],
    companion: {
      kind,
      paths: /istio|mesh|virtual|\bvs\b|rout/i,
      matches({ spec }) {
        const { hosts = [], gateways = ['mesh'] } = Object(spec);
        return (
          lodash.includes(gateways, 'mesh') &&
          lodash.some(hosts, each => `${host}.`.startsWith(`${each}.`))
        );
      },
      create: () => ({
        apiVersion: 'networking.istio.io/v1beta1',
        kind,
        metadata: { name: `${host.split('.')[0]}-mesh` },
        spec: {
          hosts: [host],
          http: withCallersRoute([{ route: [{ destination: { host } }] }], fix),
        },
      }),
    },
  };
}
