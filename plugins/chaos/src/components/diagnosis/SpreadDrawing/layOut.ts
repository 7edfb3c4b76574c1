import dagre from '@dagrejs/dagre';

import { curveBumpX, line } from 'd3-shape';

export const NODE_SIZE = { width: 150, height: 46 };

interface Layout<Node, Link> {
  top: number;
  width: number;
  height: number;
  /** With the position of their top left corner. */
  nodes: (Node & { x: number; y: number })[];
  edges: (Link & { path: string })[];
}

interface Point {
  x: number;
  y: number;
}

const MARGIN = 8;

/** Runs straight past each column of nodes, and bends only between them, so that no edge hides behind a node. */
function pathThrough(stops: Point[]): string {
  const half = (Math.sign(stops[1].x - stops[0].x) * NODE_SIZE.width) / 2;
  const sides = stops.flatMap(({ x, y }): [number, number][] => [
    [x - half, y],
    [x + half, y],
  ]);
  return line().curve(curveBumpX)(sides.slice(1, -1)) ?? '';
}

/** Places dependents to the left of their dependencies. */
export function layOut<
  Node extends { id: string },
  Link extends { from: string; to: string },
>({ nodes, edges }: { nodes: Node[]; edges: Link[] }): Layout<Node, Link> {
  // Keyed by position, since the library keeps nodes in plain objects and ids come from traces.
  const keys = new Map(nodes.map(({ id }, index) => [id, String(index)]));
  const edgeKeys = edges.map(({ from, to }, index) => ({
    v: keys.get(from)!,
    w: keys.get(to)!,
    name: String(index),
  }));
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({
    rankdir: 'LR',
    nodesep: 16,
    edgesep: 14,
    ranksep: 100,
    marginx: MARGIN,
  });
  for (const key of keys.values()) graph.setNode(key, { ...NODE_SIZE });
  for (const key of edgeKeys) graph.setEdge(key, {});
  dagre.layout(graph);

  const centres = nodes.map((_, index) => graph.node(String(index)));
  const stops = edgeKeys.map(key => {
    // The library's points lie in turn in a column and between two.
    const lanes = graph
      .edge(key)
      .points.filter((_, index) => index % 2 === 0)
      .slice(1, -1);
    return [graph.node(key.v), ...lanes, graph.node(key.w)];
  });
  const heights = [...centres, ...stops.flat()].map(({ y }) => y);
  const top = Math.min(...heights) - NODE_SIZE.height / 2 - MARGIN;
  return {
    top,
    width: graph.graph().width ?? 0,
    height: Math.max(...heights) + NODE_SIZE.height / 2 + MARGIN - top,
    nodes: nodes.map((node, index) => ({
      ...node,
      x: centres[index].x - NODE_SIZE.width / 2,
      y: centres[index].y - NODE_SIZE.height / 2,
    })),
    edges: edges.map((edge, index) => ({
      ...edge,
      path: pathThrough(stops[index]),
    })),
  };
}
