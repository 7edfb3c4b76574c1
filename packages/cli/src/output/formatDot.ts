import { plain } from '@faultline/core';
import { Topology } from '@faultline/plugin-chaos-common';

function quoted(id: string): string {
  return `"${plain(id).replace(/["\\]/g, '\\$&')}"`;
}

/** Graphviz source, from dependent to dependency, with async edges dashed. */
export function formatDot({ services, edges }: Topology): string {
  const nodes = services.map(
    ({ id, type }) =>
      `  ${quoted(id)}${type === 'database' ? ' [shape=cylinder]' : ''};`,
  );
  const arrows = edges.map(({ from, to, calls, async }) => {
    const attributes = [calls > 0 && `label=${calls}`, async && 'style=dashed']
      .filter(Boolean)
      .join(', ');
    return `  ${quoted(from)} -> ${quoted(to)}${
      attributes && ` [${attributes}]`
    };`;
  });
  return [
    'digraph faultline {',
    '  rankdir=LR;',
    ...nodes,
    ...arrows,
    '}',
  ].join('\n');
}
