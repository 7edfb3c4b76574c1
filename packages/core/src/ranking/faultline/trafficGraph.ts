import { ANNOTATIONS, Edge, Service } from '@faultline/plugin-chaos-common';
import { doesNotRun } from '../../topology/whereItRuns';
import { ModelInput } from '../Model';
import { largest, median, sum } from '../../math/numbers';

/** The share of a traced service's requests taken to cross an edge that no trace shows. */
const UNSEEN_SHARE = 0.5;
/** An uncounted service that nothing calls, against an entry point known to face users. */
const PRESUMED_ENTRY = 0.25;
const USER_FACING_TYPES = ['website', 'frontend', 'mobile-app', 'gateway'];

export interface Link {
  edge: Edge;
  from: TrafficNode;
  to: TrafficNode;
  /** The share of the dependent's requests that need the dependency, discounted if async. */
  reliance: number;
}

export interface TrafficNode {
  index: number;
  service: Service;
  /** The most relied upon first. */
  dependencies: Link[];
  dependents: Link[];
  /** The share of all user-facing traffic that enters here. */
  entryShare: number;
  /** False where that share is a presumption. */
  entryCounted: boolean;
}

const callsOf = (links: Link[]): number =>
  sum(links.map(({ edge }) => edge.calls));

function setReliance(node: TrafficNode, input: ModelInput): void {
  const consumed = node.dependencies.filter(({ edge }) => edge.async);
  // A message is counted twice, on the edges to its broker and to its producer.
  const messages = largest(consumed.map(({ edge }) => edge.calls));
  const requests =
    (input.map.rootCalls.get(node.service.id) ?? 0) +
    callsOf(node.dependents.filter(({ edge }) => !edge.async)) +
    messages;
  const isTraced = callsOf(node.dependencies) > 0;
  for (const link of node.dependencies) {
    const { calls, async } = link.edge;
    let share = isTraced && calls === 0 ? UNSEEN_SHARE : 1;
    if (calls > 0 && requests > 0) share = Math.min(1, calls / requests);
    link.reliance = share * (async ? input.settings.asyncWeight : 1);
  }
  node.dependencies.sort(
    (a, b) => b.reliance - a.reliance || (a.edge.to < b.edge.to ? -1 : 1),
  );
}

/** The requests seen to start at a service. One that only metrics know shows them by the calls it makes. */
function countedEntries(node: TrafficNode, input: ModelInput): number {
  const busiest = largest(node.dependencies.map(({ edge }) => edge.calls));
  return (
    input.map.rootCalls.get(node.service.id) ??
    (node.dependents.length === 0 ? busiest : 0)
  );
}

/** Against the usual entry point, the traffic presumed to enter where none was counted. */
function presumedEntries({ service, dependents }: TrafficNode): number {
  if (String(service.annotations[ANNOTATIONS.entryPoint]) === 'true') return 1;
  if (USER_FACING_TYPES.includes(service.type?.toLowerCase() ?? '')) return 1;
  if (dependents.some(({ edge }) => !edge.async)) return 0;
  return doesNotRun(service) ? PRESUMED_ENTRY / 10 : PRESUMED_ENTRY;
}

/** Counts as entry points the first services of cycles that no entry point leads to. */
function enterClosedCycles(nodes: TrafficNode[], weight: number): void {
  const reached = new Set<TrafficNode>();
  function reachFrom(starts: TrafficNode[]): void {
    const found = new Set(starts);
    for (const node of found) {
      reached.add(node);
      for (const { to } of node.dependencies)
        if (!reached.has(to)) found.add(to);
    }
  }
  reachFrom(nodes.filter(node => node.entryShare > 0));
  for (const node of nodes) {
    if (reached.has(node) || node.dependencies.length === 0) continue;
    node.entryShare = weight;
    reachFrom([node]);
  }
}

function setEntryShares(nodes: TrafficNode[], input: ModelInput): void {
  for (const node of nodes) {
    // No user waits for the work that a consumer starts.
    const isConsumer =
      node.dependents.length === 0 &&
      node.dependencies.some(({ edge }) => edge.async);
    node.entryShare =
      countedEntries(node, input) *
      (isConsumer ? input.settings.asyncWeight : 1);
    node.entryCounted = node.entryShare > 0;
  }
  const usual =
    median(nodes.map(node => node.entryShare).filter(share => share > 0)) ?? 1;
  for (const node of nodes) node.entryShare ||= usual * presumedEntries(node);
  enterClosedCycles(nodes, usual * PRESUMED_ENTRY);
  const total = sum(nodes.map(node => node.entryShare));
  for (const node of nodes) node.entryShare /= total;
}

/** Where traffic enters and how it spreads. Nothing here depends on how a drill ended. */
export function trafficGraph(input: ModelInput): TrafficNode[] {
  const { services, edges } = input.map.topology;
  // By name, so that the result does not depend on the order of the sources.
  const nodes = [...services]
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .map(
      (service, index): TrafficNode => ({
        index,
        service,
        dependencies: [],
        dependents: [],
        entryShare: 0,
        entryCounted: false,
      }),
    );
  const byId = new Map(nodes.map(node => [node.service.id, node]));
  for (const edge of edges) {
    const from = byId.get(edge.from)!;
    const to = byId.get(edge.to)!;
    const link = { edge, from, to, reliance: 0 };
    from.dependencies.push(link);
    to.dependents.push(link);
  }
  for (const node of nodes) setReliance(node, input);
  setEntryShares(nodes, input);
  return nodes;
}
