import {
  Edge,
  EdgeStrength,
  Graph,
  GraphNode,
} from '@faultline/plugin-chaos-common';
import { ElementDefinition } from 'cytoscape';
import { formatCount } from '../../../format/numbers';
import { riskTone } from '../../../format/tones';
import { shortName } from '../../../format/words';
import { Translate } from '../../../translations';
import { bendAround } from './bendAround';
import { inColumns, Size } from './inColumns';

export interface Grouping {
  by: 'system' | 'owner';
  /** A folded group is drawn as one box, with all of its services' edges. */
  isFolded(group: string): boolean;
}

/** Around the services of an open group, with room for its name. */
export const GROUP_PADDING = 16;
const GROUP_MARGIN = 2 * GROUP_PADDING + 24;
/** Among more boxes and edges than this, bends would only add to the tangle. */
const MOST_ROUTED = 200;
/** Of several edges that are drawn as one, the last of these shows. */
const STRENGTHS: EdgeStrength[] = ['soft', 'untested', 'hard'];

export const serviceId = (service: string): string => `service ${service}`;
export const groupId = (group: string): string => `group ${group}`;

/** The empty string for a service that is in none. */
export const groupOf = (node: GraphNode, by: Grouping['by']): string =>
  node[by] ?? '';

/** Wide enough for the whole name. */
function box(name: string, notes: unknown[]): Size & { label: string } {
  const note = notes.filter(Boolean).join(' · ');
  return {
    label: note ? `${name}\n${note}` : name,
    width: 20 + 7.5 * Math.max(name.length, note.length * 0.85, 8),
    height: 42,
  };
}

function hiddenNote(t: Translate, nodes: GraphNode[]): string | false {
  const hidden = nodes.reduce((sum, node) => sum + node.hiddenEdges, 0);
  return hidden > 0 && t('topology.elementsOf.edgesHidden', { count: hidden });
}

function linksOf(
  edges: Edge[],
  drawnAs: Map<string, string>,
): Pick<Edge, 'from' | 'to' | 'strength' | 'async'>[] {
  const links = new Map<string, Edge>();
  for (const edge of edges) {
    const [from, to] = [drawnAs.get(edge.from)!, drawnAs.get(edge.to)!];
    const key = JSON.stringify([from, to, edge.async]);
    const other = links.get(key);
    if (
      from !== to &&
      (!other ||
        STRENGTHS.indexOf(edge.strength) > STRENGTHS.indexOf(other.strength))
    )
      links.set(key, { ...edge, from, to });
  }
  return [...links.values()];
}

/** What to draw, and where. A service keeps its place while the topology stays the same. */
export function elementsOf(
  t: Translate,
  { nodes, edges, drills }: Graph,
  grouping?: Grouping,
): ElementDefinition[] {
  const targets = new Set(drills.flatMap(drill => drill.targets));
  const reach = new Set(drills.flatMap(drill => drill.reach));
  const drillClass = (members: GraphNode[]): string => {
    if (members.some(({ id }) => targets.has(id))) return 'target';
    return members.some(({ id }) => reach.has(id)) ? 'reached' : '';
  };
  const serviceElement = (node: GraphNode, parent?: string) => ({
    data: {
      id: serviceId(node.id),
      service: node.id,
      parent,
      ...box(node.id, [
        node.rank &&
          t('topology.elementsOf.rank', { rank: formatCount(node.rank) }),
        hiddenNote(t, [node]),
      ]),
    },
    classes: `box ${
      node.risk === undefined ? 'neutral' : riskTone(node.risk)
    } ${node.outside ? 'outside' : ''} ${drillClass([node])}`,
  });

  const groups = new Map<string, GraphNode[]>();
  for (const node of nodes) {
    const group = grouping ? groupOf(node, grouping.by) : '';
    if (!groups.has(group)) groups.set(group, []);
    groups.get(group)!.push(node);
  }
  const [drawnAs, blockOf] = [
    new Map<string, string>(),
    new Map<string, string>(),
  ];
  const blocks = [...groups].map(([group, members]) => {
    const id = groupId(group);
    const name =
      group || !grouping
        ? shortName(group)
        : t(`topology.elementsOf.ungrouped.${grouping.by}`);
    const isFolded = grouping?.isFolded(group);
    for (const member of members) {
      drawnAs.set(member.id, isFolded ? id : serviceId(member.id));
      blockOf.set(drawnAs.get(member.id)!, id);
    }
    if (isFolded) {
      const data = {
        id,
        group,
        ...box(name, [
          t('common.counts.service', { count: members.length }),
          hiddenNote(t, members),
        ]),
      };
      return {
        id,
        frames: [],
        boxes: [{ data, classes: `box folded ${drillClass(members)}` }],
      };
    }
    return {
      id,
      frames: grouping ? [{ data: { id, group, label: name } }] : [],
      boxes: members.map(member => serviceElement(member, grouping && id)),
    };
  });

  const links = linksOf(edges, drawnAs);
  const within = new Map(blocks.map(({ id }) => [id, [] as typeof links]));
  for (const link of links) within.get(blockOf.get(link.from)!)!.push(link);
  const insides = new Map(
    blocks.map(({ id, boxes }) => [
      id,
      inColumns(
        new Map(boxes.map(({ data }) => [data.id, data])),
        within.get(id)!,
      ),
    ]),
  );
  const outline = inColumns(
    new Map(
      blocks.map(({ id, frames }) => {
        const { width, height } = insides.get(id)!;
        const margin = frames.length * GROUP_MARGIN;
        return [id, { width: width + margin, height: height + margin }];
      }),
    ),
    links.map(({ from, to }) => ({
      from: blockOf.get(from)!,
      to: blockOf.get(to)!,
    })),
  );
  const positionOf = (id: string) => {
    const block = blockOf.get(id)!;
    const { centres, width, height } = insides.get(block)!;
    const [outer, inner] = [outline.centres.get(block)!, centres.get(id)!];
    return {
      x: outer.x - width / 2 + inner.x,
      y: outer.y - height / 2 + inner.y,
    };
  };

  const placed = blocks.flatMap(({ boxes }) =>
    boxes.map(({ data }) => ({ ...data, ...positionOf(data.id) })),
  );

  return [
    ...blocks.flatMap(({ frames, boxes }) => [
      ...frames,
      ...boxes.map(each => ({ ...each, position: positionOf(each.data.id) })),
    ]),
    ...links.map(({ from, to, strength, async }, index) => {
      const bend =
        links.length + placed.length > MOST_ROUTED
          ? 0
          : bendAround(
              positionOf(from),
              positionOf(to),
              placed.filter(({ id }) => id !== from && id !== to),
            );
      return {
        data: {
          id: `edge ${index}`,
          source: from,
          target: to,
          bend,
        },
        classes: `${strength} ${async ? 'async' : ''} ${bend ? 'bent' : ''}`,
      };
    }),
  ];
}
