import {
  Contribution,
  Detection,
  Diagnosis,
  Experiment,
  RootCause,
  SIGNAL_KINDS,
  SignalKind,
  Spread,
} from '@faultline/plugin-chaos-common';
import { listed } from '../../text/wording';
import { detectChanges, Excursion } from '../detection/detectChanges';
import { CaseDiagnosis, diagnose, suspectsOf } from '../diagnose';
import { observe } from '../Observations';
import { Call, Telemetry, USERS } from '../Telemetry';

const REPORTED_SUSPECTS = 10;
const REPORTED_SIGNALS = 5;

export function tenths(seconds: number): number {
  return Math.round(seconds * 10) / 10;
}

function contributionOf(
  kind: SignalKind,
  { watched, ranked, detectedAt }: CaseDiagnosis,
  changed: Excursion[],
  injectedAt: number,
): Contribution {
  const own = watched.filter(series => series.kind === kind);
  const { alarms } = detectChanges(own);
  const alarm = alarms.find(each => each.detectedAt >= injectedAt);
  const clues = detectedAt === null ? [] : ranked[0]?.clues ?? [];
  const weightOf = (some: typeof clues): number =>
    some.reduce((sum, { strength }) => sum + strength ** 2, 0);
  const share =
    weightOf(clues.filter(clue => clue.kind === kind)) / weightOf(clues);
  return {
    kind,
    series: own.length,
    changed: own.filter(series => changed.some(each => each.series === series))
      .length,
    seconds: alarm ? tenths(alarm.detectedAt - injectedAt) : null,
    share: Math.round(share * 100) / 100 || 0,
  };
}

function detectionOf(found: CaseDiagnosis, injectedAt: number): Detection {
  const { detectedAt, changes } = found;
  const changed = changes.excursions.filter(
    ({ confirmedAt }) => detectedAt !== null && confirmedAt >= injectedAt,
  );
  const contributions: Contribution[] = [];
  for (const kind of SIGNAL_KINDS)
    contributions.push(contributionOf(kind, found, changed, injectedAt));
  const byService = Map.groupBy(
    changed.toSorted((a, b) => a.startedAt - b.startedAt),
    ({ series }) => series.service,
  );
  byService.delete(USERS);
  return {
    detectedAt:
      detectedAt === null ? null : new Date(detectedAt * 1000).toISOString(),
    seconds: detectedAt === null ? null : tenths(detectedAt - injectedAt),
    falseAlarms: changes.alarms.filter(alarm => alarm.detectedAt < injectedAt)
      .length,
    anomalous: [...byService].map(([service, excursions]) => ({
      service,
      seconds: tenths(Math.max(0, excursions[0].startedAt - injectedAt)),
      signals: [...new Set(excursions.map(({ series }) => series.name))].slice(
        0,
        REPORTED_SIGNALS,
      ),
    })),
    contributions,
  };
}

function rootCauseOf(
  { ranked, detectedAt }: CaseDiagnosis,
  targets: Experiment['target'][],
): RootCause {
  const suspects =
    detectedAt === null
      ? []
      : suspectsOf(ranked).filter(({ score }) => score > 0);
  const targetAt = (id: string): Experiment['target'] | undefined =>
    targets.find(({ service, dependency }) =>
      [service, dependency].includes(id),
    );
  const place = suspects.findIndex(each => targetAt(each.service));
  const faulted = targets.map(({ service, dependency }) =>
    dependency ? `the edge from ${service} to ${dependency}` : service,
  );
  const first = suspects[0]?.service;
  const isOne = targets.length === 1;
  let message = `The telemetry points at ${first}, but the ${
    isOne ? 'fault was' : 'faults were'
  } on ${listed([...new Set(faulted)])}.`;
  if (place === 0) {
    const article = isOne ? 'the' : 'a';
    message = `The telemetry points at ${first}, which ${
      targetAt(first)!.dependency
        ? `is one end of ${article} faulted edge`
        : `was ${article} target`
    }.`;
  }
  if (!first) message = 'The telemetry points at no service.';
  return {
    ranking: suspects.slice(0, REPORTED_SUSPECTS),
    targetRank: place < 0 ? null : place + 1,
    pointedAtTarget: detectedAt === null ? null : place === 0,
    message,
  };
}

function spreadOf(
  services: string[],
  edges: Call[],
  { anomalous }: Detection,
): Spread {
  const seconds = new Map(anomalous.map(each => [each.service, each.seconds]));
  return {
    nodes: services.map(service => ({
      service,
      seconds: seconds.get(service) ?? null,
    })),
    edges: edges
      .filter(
        ({ from, to }) => services.includes(from) && services.includes(to),
      )
      .map(({ from, to }) => ({
        from,
        to,
        carried: seconds.has(from) && seconds.has(to),
      })),
  };
}

/** The targets are only compared with the finished ranking. */
export function diagnoseDrill(
  telemetry: Telemetry,
  injectedAt: number,
  ...targets: Experiment['target'][]
): Omit<Diagnosis, 'alerts'> {
  const observations = observe(telemetry);
  const found = diagnose(observations, injectedAt);
  const detection = detectionOf(found, injectedAt);
  const services = observations.services.filter(service => service !== USERS);
  return {
    detection,
    rootCause: rootCauseOf(found, targets),
    spread: spreadOf(services, observations.edges, detection),
  };
}
