import {
  AlertAudit,
  AlertEpisode,
  AlertRecord,
  AuditedAlert,
  HarmKind,
} from '@faultline/plugin-chaos-common';
import { tenths } from '../drill/diagnoseDrill';
import { Harm } from './Harm';

/** Where no rule watches this kind of harm, it must still have lasted long enough for a good one. */
const SHORTEST_FAIR_SECONDS = 15;
/** An alert that was pending this near the end may have fired since. */
const OPEN_END_SECONDS = 2;

const ERRORS = /err|fail|5\.\.|5xx|"5|success|availab|burn|slo[:_]/i;
/** By the words in its name and query, whether a rule could notice this kind of harm. */
const WATCHES: Record<HarmKind, RegExp> = {
  errors: ERRORS,
  latency: /quantile|latency|slow|_bucket|_sum\b|burn|slo[:_]/i,
  down: ERRORS,
};

function judge(
  episodes: AlertEpisode[],
  { services }: Harm,
  injectedAt: number,
): AuditedAlert {
  const { name, service } = episodes[0];
  const firing = episodes.filter(({ state }) => state === 'firing');
  const [fresh] = firing
    .filter(({ since }) => since > injectedAt)
    .sort((a, b) => a.since - b.since);
  let judgement: AuditedAlert['judgement'] =
    firing.length > 0 ? 'already-firing' : 'pending';
  if (fresh) judgement = services.get(service) ? 'right' : 'false';
  return {
    name,
    service,
    seconds: fresh ? tenths(fresh.since - injectedAt) : null,
    judgement,
    reachedAlertmanager: (fresh ?? firing[0])?.reachedAlertmanager ?? null,
  };
}

function verdictOf(
  {
    alerts,
    secondsToFirstAlert,
    harmSeconds,
    neededSeconds,
  }: Omit<AlertAudit, 'verdict' | 'message'>,
  harm: Harm,
  mayStillFire: AlertEpisode | undefined,
): Pick<AlertAudit, 'verdict' | 'message'> {
  const [first] = alerts;
  const fired = `${first?.name} fired for ${first?.service} after ${secondsToFirstAlert} s`;
  if (!harm.users) {
    return {
      verdict: 'unharmed',
      message: `Users were not hurt, and ${
        secondsToFirstAlert === null ? 'no alert fired' : fired
      }.`,
    };
  }
  const hurt = `Users were hurt for ${harmSeconds} s`;
  if (secondsToFirstAlert !== null)
    return { verdict: 'alerted', message: `${hurt}, and ${fired}.` };
  const earlier = alerts.find(
    ({ judgement, service }) =>
      judgement === 'already-firing' && harm.services.get(service),
  );
  if (earlier) {
    return {
      verdict: 'unknown',
      message: `${hurt}, but ${earlier.name} was firing for ${earlier.service} before. Run the drill again once it has ended.`,
    };
  }
  const needed = neededSeconds ?? SHORTEST_FAIR_SECONDS;
  if (harmSeconds < needed || mayStillFire) {
    const why = mayStillFire
      ? `${mayStillFire.name} was still pending at the end`
      : `an alert needs about ${needed} s`;
    return {
      verdict: 'too-short',
      message: `${hurt}, which is too short to judge: ${why}. For an alert drill, give the fault longer and the error budget more room.`,
    };
  }
  return {
    verdict: 'missed',
    message: `${hurt}, and no alert fired${
      neededSeconds === null
        ? `: no rule watches ${harm.users.kind}`
        : `, although the rules need only ${needed} s`
    }.`,
  };
}

/** Whether anyone would have been told. */
export function auditAlerts(
  { episodes, rules, end }: AlertRecord,
  harm: Harm,
  injectedAt: number,
): AlertAudit {
  const current = episodes.filter(({ until }) => until >= injectedAt);
  const alerts = [
    ...Map.groupBy(
      current,
      ({ name, service }) => `${name}\n${service}`,
    ).values(),
  ]
    .map(group => judge(group, harm, injectedAt))
    .sort(
      (a, b) =>
        (a.seconds ?? Number.MAX_VALUE) - (b.seconds ?? Number.MAX_VALUE),
    );
  const pending = current.filter(
    ({ state, service, since }) =>
      state === 'pending' && since > injectedAt && harm.services.get(service),
  );
  // A rule that went pending did notice the harm, so it is the one to wait for.
  const noticed = rules.filter(rule =>
    pending.some(({ name }) => name === rule.name),
  );
  const watching = WATCHES[harm.users?.kind ?? 'errors'];
  const relevant =
    noticed.length > 0
      ? noticed
      : rules.filter(({ name, query }) => watching.test(`${name} ${query}`));
  const facts = {
    alerts,
    secondsToFirstAlert: alerts[0]?.seconds ?? null,
    harmSeconds: Math.round(harm.users?.seconds ?? 0),
    neededSeconds:
      relevant.length > 0
        ? Math.min(...relevant.map(rule => rule.neededSeconds))
        : null,
    services: [...harm.services].map(([service, kind]) => {
      const rang = alerts.some(
        each =>
          each.service === service &&
          (each.seconds !== null ||
            (kind && each.judgement === 'already-firing')),
      );
      const [loud, silent] = kind
        ? (['right', 'missing'] as const)
        : (['false', 'quiet'] as const);
      return { service, judgement: rang ? loud : silent };
    }),
  };
  const mayStillFire = pending.find(
    ({ until }) => until >= end - OPEN_END_SECONDS,
  );
  return { ...verdictOf(facts, harm, mayStillFire), ...facts };
}
