import { USUAL_METRICS_PATHS } from '@faultline/connectors';
import { Member } from './addEntities';

function byService<T>(
  members: Member[],
  valueOf: (member: Member) => T | undefined,
): Record<string, T> | undefined {
  const entries = members
    .map(member => [member.id, valueOf(member)])
    .filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** An environment's sources, the most telling first. Probes are for the services that have no metrics page. */
export function proposeSignals(
  members: Member[],
  prometheus?: object,
): object[] {
  const [withPage, without] = [true, false].map(has =>
    members.filter(({ metricsPath }) => Boolean(metricsPath) === has),
  );
  const probed = byService(without, ({ probe }) => probe?.path);
  const sources = [
    prometheus && { type: 'prometheus', ...prometheus },
    withPage.length > 0 && {
      type: 'metrics',
      paths: byService(withPage, ({ metricsPath }) =>
        USUAL_METRICS_PATHS.includes(metricsPath!) ? undefined : metricsPath,
      ),
    },
    probed && {
      type: 'probes',
      paths: probed,
      ports: byService(without, ({ probe }) => probe?.port),
    },
  ].filter(source => !!source);
  // Through JSON, which drops the keys without a value.
  return JSON.parse(
    JSON.stringify(sources.length > 0 ? sources : [{ type: 'probes' }]),
  );
}
