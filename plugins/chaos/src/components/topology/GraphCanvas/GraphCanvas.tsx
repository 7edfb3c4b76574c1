import { Graph } from '@faultline/plugin-chaos-common';
import { useId, useMemo } from 'react';
import { colorOf, STRENGTH_TONES } from '../../../format/tones';
import { layOut } from './layOut';
import { NodeShape } from './NodeShape';

// A wide graph shrinks until its names would be unreadable, and then scrolls.
const SMALLEST_SCALE = 0.75;

/** Draws a graph. Selecting a service dims all but its own edges. */
export function GraphCanvas({
  graph,
  selected,
  onSelect,
}: {
  graph: Graph;
  selected?: string;
  onSelect(id: string | undefined): void;
}): JSX.Element {
  const { top, width, height, nodes, edges } = useMemo(
    () => layOut(graph),
    [graph],
  );
  const arrow = useId();
  const near = edges.filter(
    ({ from, to }) => from === selected || to === selected,
  );
  const nearIds = new Set([
    selected,
    ...near.flatMap(({ from, to }) => [from, to]),
  ]);
  return (
    <div
      style={{
        overflow: 'auto',
        border: '1px solid var(--bui-border-1)',
        borderRadius: 'var(--bui-radius-3)',
        maxHeight: 'max(480px, 100vh - 240px)',
      }}
    >
      <svg
        role="group"
        aria-label="Dependency graph"
        viewBox={`0 ${top} ${width} ${height}`}
        style={{
          display: 'block',
          margin: 'auto',
          width: '100%',
          maxWidth: width,
          minWidth: width * SMALLEST_SCALE,
        }}
      >
        <defs>
          {Object.entries(STRENGTH_TONES).map(([strength, tone]) => (
            <marker
              key={strength}
              id={`${arrow}${strength}`}
              viewBox="0 0 8 8"
              refX={8}
              refY={4}
              markerWidth={9}
              markerHeight={9}
              markerUnits="userSpaceOnUse"
              orient="auto"
            >
              <path d="M0 0 8 4 0 8z" fill={colorOf(tone)} />
            </marker>
          ))}
        </defs>
        {edges.map((edge, index) => (
          <path
            key={index}
            d={edge.path}
            fill="none"
            stroke={colorOf(STRENGTH_TONES[edge.strength])}
            strokeWidth={{ hard: 3, soft: 2, untested: 1 }[edge.strength]}
            strokeDasharray={edge.async ? '6 4' : undefined}
            markerEnd={`url(#${arrow}${edge.strength})`}
            opacity={selected && !near.includes(edge) ? 0.15 : 1}
          >
            <title>{`${edge.from} depends on ${edge.to}: ${edge.strength}${
              edge.async ? ', async' : ''
            }`}</title>
          </path>
        ))}
        {nodes.map(node => (
          <NodeShape
            key={node.id}
            node={node}
            isSelected={node.id === selected}
            isDimmed={Boolean(selected) && !nearIds.has(node.id)}
            onPress={() => onSelect(node.id === selected ? undefined : node.id)}
          />
        ))}
      </svg>
    </div>
  );
}
