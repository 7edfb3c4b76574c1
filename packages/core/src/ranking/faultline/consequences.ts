import { EdgeStrength } from '@faultline/plugin-chaos-common';
import { Link, TrafficNode } from './trafficGraph';

/** How much of a dependency's failure reaches its dependent. */
const PASSED_ON: Record<EdgeStrength, number> = {
  hard: 1,
  untested: 0.7,
  soft: 0.05,
};
/** Entry points are followed one by one up to this many, and in this many groups beyond. */
const MAX_GROUPS = 16;
const CYCLE_ROUNDS = 3;

const exposure = (link: Link): number =>
  link.reliance * PASSED_ON[link.edge.strength];

/** Dependents before their dependencies, except across an edge that closes a cycle. */
function callOrder(entries: TrafficNode[]): TrafficNode[] {
  const finished: TrafficNode[] = [];
  const seen = new Set<TrafficNode>();
  for (const entry of entries) {
    const path = seen.has(entry) ? [] : [{ node: entry, next: 0 }];
    seen.add(entry);
    while (path.length > 0) {
      const top = path[path.length - 1];
      const dependency = top.node.dependencies[top.next++]?.to;
      if (!dependency) {
        finished.push(path.pop()!.node);
      } else if (!seen.has(dependency)) {
        seen.add(dependency);
        path.push({ node: dependency, next: 0 });
      }
    }
  }
  return finished.reverse();
}

/** The edges in call order, in flat arrays: each group of entry points walks all of them. */
class Flows {
  private readonly from: number[] = [];
  private readonly to: number[] = [];
  private readonly exposure: number[] = [];

  add(link: Link): void {
    this.from.push(link.from.index);
    this.to.push(link.to.index);
    this.exposure.push(exposure(link));
  }

  /** A request fails with a service if it needs it by any path. */
  combinePaths(failing: Float64Array): void {
    this.to.forEach((to, at) => {
      failing[to] +=
        (1 - failing[to]) * failing[this.from[at]] * this.exposure[at];
    });
  }

  /** Takes the worst single path, which going round a cycle cannot make worse. */
  takeWorstPath(failing: Float64Array): void {
    this.to.forEach((to, at) => {
      failing[to] = Math.max(
        failing[to],
        failing[this.from[at]] * this.exposure[at],
      );
    });
  }
}

/** By node index, the share of user-facing traffic that fails when the service does. */
export function consequences(nodes: TrafficNode[]): Float64Array {
  const entries = nodes
    .filter(node => node.entryShare > 0)
    .sort((a, b) => b.entryShare - a.entryShare);
  const onward = new Flows();
  const all = new Flows();
  const passed = new Set<TrafficNode>();
  for (const node of callOrder(entries)) {
    passed.add(node);
    for (const link of node.dependencies) {
      all.add(link);
      if (!passed.has(link.to)) onward.add(link);
    }
  }

  const shares = new Float64Array(nodes.length);
  for (let group = 0; group < Math.min(MAX_GROUPS, entries.length); group++) {
    const members = entries.filter((_, at) => at % MAX_GROUPS === group);
    const weight = members.reduce((total, node) => total + node.entryShare, 0);
    const failing = new Float64Array(nodes.length);
    for (const { index, entryShare } of members)
      failing[index] = entryShare / weight;
    onward.combinePaths(failing);
    for (let round = 0; round < CYCLE_ROUNDS; round++)
      all.takeWorstPath(failing);
    failing.forEach((share, index) => {
      shares[index] += weight * share;
    });
  }
  return shares;
}
