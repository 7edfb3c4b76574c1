import { sum } from '../../math/numbers';
import { CallGraph } from './callGraph';

const DAMPING = 0.85;
const MAX_ITERATIONS = 100;
const TOLERANCE = 1e-6;

function spread(
  ranks: Float64Array,
  { links }: CallGraph,
  outgoing: Float64Array,
): Float64Array {
  const dangling = sum(ranks.filter((_, node) => outgoing[node] === 0));
  const next = new Float64Array(ranks.length).fill(
    (1 - DAMPING + DAMPING * dangling) / ranks.length,
  );
  for (const { from, to, weight } of links)
    next[to] += (DAMPING * ranks[from] * weight) / outgoing[from];
  return next;
}

/** Weighted PageRank, stopping where NetworkX does, since the reference scores depend on that. */
function pageRank(graph: CallGraph): Float64Array {
  const size = graph.ids.length;
  const outgoing = new Float64Array(size);
  for (const { from, weight } of graph.links) outgoing[from] += weight;
  let ranks: Float64Array = new Float64Array(size).fill(1 / size);
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const last = ranks;
    ranks = spread(last, graph, outgoing);
    const change = sum(ranks.map((rank, node) => Math.abs(rank - last[node])));
    if (change < size * TOLERANCE) break;
  }
  return ranks;
}

function minMax(values: Float64Array): Float64Array {
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  const range = values.reduce((a, b) => Math.max(a, b), -Infinity) - low;
  return values.map(value => (range < 1e-15 ? 0.5 : (value - low) / range));
}

export function blastRadii(
  graph: CallGraph,
): { value: number; centrality: number; callers: number }[] {
  const callers = new Float64Array(graph.ids.length);
  for (const { to } of graph.links) callers[to]++;
  const centrality = minMax(pageRank(graph));
  const inDegree = minMax(callers);
  return graph.ids.map((_, node) => ({
    value: (centrality[node] + inDegree[node]) / 2,
    centrality: centrality[node],
    callers: callers[node],
  }));
}
