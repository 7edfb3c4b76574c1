import { ObservedTopology, Route } from '@faultline/plugin-chaos-common';
import { EdgeCounter } from './EdgeCounter';
import { EntryPoints } from './EntryPoints';
import { NONE } from './Numbering';
import { Orphans } from './Orphans';
import { PeerFinder } from './PeerFinder';
import { sampleSpans } from './sampleSpans';
import { withPlainNames } from './serviceKey';
import { KIND } from './Span';
import { NO_KEY } from './spanKey';
import { PROBE, SpanTable } from './SpanTable';
import { SpanTree } from './SpanTree';
import { spanWarnings } from './spanWarnings';

const ROUTES_PER_SERVICE = 50;
/** A damaged export can hold a circle. */
const MAX_CLIMB = 100;

interface TraceRead {
  table: SpanTable;
  tree: SpanTree;
  points: EntryPoints;
  counter: EdgeCounter;
}

/** Counts the edges between related spans, and returns the services that another one set to work. */
function countRelatedSpans(
  { table, tree, counter }: TraceRead,
  peers: PeerFinder,
): Set<number> {
  const { kind, service, links } = table;
  const called = new Set<number>();
  const relate = (cause: number, span: number, direct: boolean): void => {
    if (cause === NONE || tree.isCopy[span]) return;
    const [upstream, own] = [service.at(cause), service.at(span)];
    const serves = kind.at(span) === KIND.server;
    const async =
      !direct ||
      kind.at(span) === KIND.consumer ||
      (kind.at(cause) === KIND.producer && !serves);
    if (!async && (serves || own !== upstream)) peers.markAnswered(cause, own);
    if (own === upstream) return;
    called.add(own);
    // A consumer depends on its producer.
    const [from, to] = async ? [own, upstream] : [upstream, own];
    counter.count({ from, to, async, direct, span: cause });
  };
  for (let span = 0; span < table.length; span++)
    relate(tree.parent[span], span, true);
  for (let link = 0; link < links.span.length; link++) {
    const span = links.span.at(link);
    const linked = tree.find(links.key.at(link), span);
    if (linked !== tree.parent[span])
      relate(linked, span, links.isParent.at(link) === 1);
  }
  return called;
}

function countEntries(
  { table, tree, points }: TraceRead,
  called: Set<number>,
  orphans: Orphans,
): { rootCalls: Int32Array; routeCalls: Int32Array } {
  const rootCalls = new Int32Array(table.services.values.length);
  const routeCalls = new Int32Array(table.routes.values.length);
  const servers = new Set(table.routes.values.map(route => route.service));
  // A server span ends last, so an export often has a request's calls without the request.
  const isUnderLostRequest = (span: number): boolean => {
    let top = span;
    for (let step = 0; step < MAX_CLIMB && points.cause[top] !== NONE; step++)
      top = points.cause[top];
    return (
      top !== span &&
      table.parentKey.at(top) !== NO_KEY &&
      servers.has(table.services.values[table.service.at(top)])
    );
  };
  for (let span = 0; span < table.length; span++) {
    const service = table.service.at(span);
    const route = table.route.at(span);
    const isTop = points.cause[span] === NONE;
    if (route === PROBE || tree.isCopy[span]) continue;
    // A missing parent is a browser's, unless others call this service or the trace began elsewhere.
    const isOrphan = isTop && table.parentKey.at(span) !== NO_KEY;
    if (isOrphan && (called.has(service) || orphans.haveRoot(span))) continue;
    if (isTop && table.kind.at(span) !== KIND.consumer) rootCalls[service]++;
    if (
      route !== NONE &&
      points.entry[span] === span &&
      !isUnderLostRequest(span)
    )
      routeCalls[route]++;
  }
  return { rootCalls, routeCalls };
}

function busiestRoutes(
  { table, counter }: TraceRead,
  routeCalls: Int32Array,
): Route[] {
  const taken = new Map<string, number>();
  return [...routeCalls.keys()]
    .filter(number => routeCalls[number] > 0)
    .sort((a, b) => routeCalls[b] - routeCalls[a])
    .flatMap(number => {
      const route = table.routes.values[number];
      taken.set(route.service, (taken.get(route.service) ?? 0) + 1);
      if (taken.get(route.service)! > ROUTES_PER_SERVICE) return [];
      const crosses = [...(counter.crossed.get(number) ?? [])].map(
        ({ from, to }) => [`${from}\n${to}`, { from, to }] as const,
      );
      return {
        ...route,
        count: routeCalls[number],
        crosses: [...new Map(crosses).values()],
      };
    });
}

/** The services, edges and routes that a table of spans shows. */
export function observeTopology(table: SpanTable): ObservedTopology {
  const tree = new SpanTree(table);
  const points = new EntryPoints(table, tree);
  const counter = new EdgeCounter(table, points);
  const reading = { table, tree, points, counter };
  const peers = new PeerFinder(table, tree, counter);
  const called = countRelatedSpans(reading, peers);
  peers.countEdges(points.cause);
  const orphans = new Orphans(table, tree);
  const { rootCalls, routeCalls } = countEntries(reading, called, orphans);
  return withPlainNames({
    services: table.services.values.map((name, number) => ({
      name,
      ...(peers.types.has(number) && { type: peers.types.get(number) }),
      rootCalls: rootCalls[number],
    })),
    edges: counter.edges,
    routes: busiestRoutes(reading, routeCalls),
    spans: sampleSpans(table),
    warnings: spanWarnings(table, tree, orphans),
  });
}
