import dagre from '@dagrejs/dagre';
import { Edge, Graph, GraphNode } from '@faultline/plugin-chaos-common';
import { curveBasis, line } from 'd3-shape';

export const NODE_SIZE = { width: 150, height: 46 };

export interface Layout {
  width: number;
  height: number;
  /** With the position of their top left corner. */
  nodes: (GraphNode & { x: number; y: number })[];
  edges: (Edge & { path: string })[];
}

const toPath = line<{ x: number; y: number }>()
  .x(({ x }) => x)
  .y(({ y }) => y)
  .curve(curveBasis);

/** Places dependents to the left of their dependencies. */
export function layOut({ nodes, edges }: Graph): Layout {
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
    edgesep: 10,
    ranksep: 60,
    marginx: 8,
    marginy: 8,
  });
  for (const key of keys.values()) graph.setNode(key, { ...NODE_SIZE });
  for (const key of edgeKeys) graph.setEdge(key, {});
  dagre.layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    nodes: nodes.map((node, index) => {
      const { x, y } = graph.node(String(index));
      return {
        ...node,
        x: x - NODE_SIZE.width / 2,
        y: y - NODE_SIZE.height / 2,
      };
    }),
    edges: edges.map((edge, index) => ({
      ...edge,
      path: toPath(graph.edge(edgeKeys[index]).points) ?? '',
    })),
  };
}
