import { SignalCorrection } from '@faultline/plugin-chaos-common';
import { Dialect, DIALECTS, Preset, Side } from './dialects';
import { Families } from './Families';
import {
  findPeerLabels,
  findRouteLabels,
  findStatusLabels,
  METHOD_LABELS,
} from './findLabels';
import { isHttpStatus, outcomeOf, STATUS_LABELS } from './outcomeOf';
import { RequestMetric } from './RequestMetric';
import { findLabel, labelsOf, matching, plain, valuesOf } from './MetricSample';

const MAX_HOME_MADE = 4;
const RANK = { corrected: -2000, preset: -1000, homeMade: 1000, mute: 2000 };

const NOT_REQUESTS =
  /bytes|size|exception|error|fail|retr(y|ies)|tls|started|msg_|active|progress|flight|^(istio|envoy|traefik|traces|nginx_ingress|hubble|flask_http|django|route|control|tcp)_/;
const INNER_WORK =
  /(^|_)(db|sql|query|queries|cache|redis|mongo|jobs?|tasks?|queue|kafka|gc|lookups?)(_|$)/;
const OUTGOING =
  /client|outgoing|outbound|upstream|downstream|dependency|external/;
const SOUNDS_LIKE_REQUESTS = /request|http|rpc|served|handled|response|api/;
const SOUNDS_LIKE_TIME =
  /duration|latency|time|wait|elapsed|seconds|millis|_ms$/;

export interface FindOptions {
  preset?: Preset;
  peerLabel?: string;
  correction?: SignalCorrection;
}

const spells = (pattern: string, name: string): boolean =>
  new RegExp(`^(?:${pattern})$`).test(plain(name));

/** Whether a known library or proxy writes a counter of this name. */
export function isKnownCounter(name: string): boolean {
  return DIALECTS.some(({ counter }) => spells(counter, name));
}

function histogramOf(
  families: Families,
  name: string | undefined,
  knownUnitMs?: number,
): RequestMetric['histogram'] {
  const unitMs = name && families.unitMsOf(name, knownUnitMs);
  return unitMs ? { name, unitMs } : undefined;
}

/** A histogram's own count is timed by it. Any other counter, by a histogram with the same start. */
function guessHistogram(
  families: Families,
  counter: string,
): string | undefined {
  const timed = families.histograms.filter(name =>
    SOUNDS_LIKE_TIME.test(plain(name)),
  );
  const shared = (name: string): number => {
    const [words, others] = [counter, name].map(each => plain(each).split('_'));
    const differs = words.findIndex((word, index) => word !== others[index]);
    return differs < 0 ? words.length : differs;
  };
  return (
    timed.find(name => `${name}_count` === counter) ??
    timed
      .filter(
        name =>
          shared(name) > 0 &&
          !INNER_WORK.test(plain(name)) &&
          OUTGOING.test(name) === OUTGOING.test(counter),
      )
      .sort((a, b) => shared(b) - shared(a))[0]
  );
}

/** The parts of a metric that its series tell. */
function shapeOf(
  families: Families,
  counter: string,
  side: Side,
  { peerLabel }: FindOptions,
  dialect?: Dialect,
): Omit<RequestMetric, 'view' | 'protocol' | 'rank' | 'isEvident'> {
  const all = families.seriesOf(counter);
  const present = labelsOf(all);
  const where = (dialect?.where ?? []).map(matcher => ({
    ...matcher,
    label: findLabel([matcher.label], present) ?? matcher.label,
  }));
  const isPicked = matching(where);
  const picked = all.filter(({ labels }) => isPicked(labels));
  // The other side of a metric has the same labels, and may have been the first to be used.
  const series = picked.length > 0 ? picked : all;
  const seenStatusLabels = findStatusLabels(series, !!dialect);
  const dotted = present.some(label => label.includes('.'))
    ? ['error.type', 'otel.status_code']
    : [];
  const routeLabels = findRouteLabels(series);
  const status = {
    side,
    statusLabels: [
      ...new Set([
        ...seenStatusLabels,
        ...(dialect ? [...STATUS_LABELS, ...dotted] : []),
      ]),
    ],
    withoutStatus: dialect?.withoutStatus,
  };
  return {
    ...status,
    dialect,
    counter,
    where,
    seenStatusLabels,
    routeLabels,
    methodLabel: routeLabels.some(label => plain(label) === 'span_name')
      ? undefined
      : findLabel(METHOD_LABELS, present),
    peerLabels:
      side === 'server'
        ? []
        : findPeerLabels(series, peerLabel ? [peerLabel] : dialect?.peerLabels),
    mayBeFlushed: !!dialect?.isFlushed,
    hasSeries: picked.length > 0,
    hasStatus: series.some(
      ({ labels }) => outcomeOf(labels, status) !== 'unknown',
    ),
  };
}

/** The metrics among these families that these dialects write. */
export function findKnownMetrics(
  families: Families,
  dialects: Dialect[],
  options: FindOptions,
): RequestMetric[] {
  const { counters, histograms } = families;
  return dialects.flatMap(dialect => {
    const counter = counters.find(name => spells(dialect.counter, name));
    if (!counter) return [];
    const shape = shapeOf(families, counter, dialect.side, options, dialect);
    const histogram = dialect.histograms
      ? dialect.histograms
          .map(pattern => histograms.find(name => spells(pattern, name)))
          .find(Boolean)
      : counter.replace(/_count$/, '');
    const isMute = shape.hasSeries && !shape.hasStatus;
    const isPreferred = options.preset && options.preset === dialect.preset;
    return {
      ...shape,
      view: isMute ? counter : dialect.view,
      protocol: dialect.protocol,
      histogram: histogramOf(families, histogram, dialect.unitMs),
      isEvident: true,
      rank:
        DIALECTS.indexOf(dialect) +
        (isPreferred ? RANK.preset : 0) +
        (isMute ? RANK.mute : 0),
    };
  });
}

/** The likeliest counters of requests among those that no known library writes. */
export function findHomeMadeMetrics(
  families: Families,
  options: FindOptions,
): RequestMetric[] {
  const found = families.counters
    .filter(name => !isKnownCounter(name) && !NOT_REQUESTS.test(plain(name)))
    .flatMap((counter): RequestMetric[] => {
      const name = plain(counter);
      const series = families.seriesOf(counter);
      const callsPeer = findPeerLabels(series, undefined).length > 0;
      const side = OUTGOING.test(name) || callsPeer ? 'client' : 'server';
      const shape = shapeOf(families, counter, side, options);
      const hasCodes = shape.statusLabels.some(label =>
        valuesOf(series, label).some(isHttpStatus),
      );
      const isReadable = shape.hasStatus;
      const points =
        2 * Number(hasCodes) +
        3 * Number(isReadable) +
        Number(shape.routeLabels.length > 0) +
        Number(SOUNDS_LIKE_REQUESTS.test(name));
      if (points === 0 && shape.statusLabels.length === 0) return [];
      return [
        {
          ...shape,
          view: counter,
          protocol: 'any',
          histogram: histogramOf(families, guessHistogram(families, counter)),
          isEvident: points >= 4 && !INNER_WORK.test(name),
          rank: (isReadable ? RANK.homeMade : RANK.mute + 500) - points,
        },
      ];
    })
    .sort((a, b) => a.rank - b.rank);
  return (['server', 'client'] as const).flatMap(side =>
    found.filter(metric => metric.side === side).slice(0, MAX_HOME_MADE),
  );
}

/** The owner's counter, if these families have it, with whatever the correction leaves open found as usual. */
export function findCorrectedMetric(
  families: Families,
  dialects: Dialect[],
  options: FindOptions,
): RequestMetric[] {
  const { correction } = options;
  if (!correction || !families.counters.includes(correction.counter)) return [];
  const { counter, statusLabel, routeLabel, failureValues } = correction;
  const known = findKnownMetrics(families, dialects, options).find(
    metric => metric.counter === counter && metric.side === 'server',
  );
  const shape = known ?? shapeOf(families, counter, 'server', options);
  const status = statusLabel ? [statusLabel] : shape.seenStatusLabels;
  return [
    {
      ...shape,
      ...((statusLabel || failureValues) && {
        statusLabels: status,
        seenStatusLabels: status,
        failureValues,
        hasStatus: true,
      }),
      ...(routeLabel && { routeLabels: [routeLabel] }),
      view: 'corrected',
      protocol: 'any',
      histogram: correction.histogram
        ? histogramOf(families, correction.histogram)
        : known?.histogram ??
          histogramOf(families, guessHistogram(families, counter)),
      isEvident: true,
      rank: RANK.corrected,
    },
  ];
}
