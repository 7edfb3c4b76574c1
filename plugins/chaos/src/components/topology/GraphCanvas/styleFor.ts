import { StylesheetJson } from 'cytoscape';
import { colorOf, STRENGTH_TONES } from '../../../format/tones';
import { GROUP_PADDING } from './elementsOf';

export const DRILL_COLOR = '#a855f7';

const EDGE_WIDTHS = { hard: 3, soft: 2, untested: 1 };
/** Beyond this many, edges fade, and only the chosen service's have arrows. */
const CROWDED_EDGES = 400;

/** A canvas knows no CSS variables, and the library only plain colours, so each is painted and read back. */
function painterFor(element: HTMLElement): (color: string) => string {
  const pixel = document
    .createElement('canvas')
    .getContext('2d', { willReadFrequently: true })!;
  const style = getComputedStyle(element);
  return color => {
    for (const layer of ['var(--bui-bg-neutral-1)', color]) {
      pixel.fillStyle = layer.replace(/var\((.+?)\)/g, (_, name) =>
        style.getPropertyValue(name),
      );
      pixel.fillRect(0, 0, 1, 1);
    }
    return `rgb(${pixel.getImageData(0, 0, 1, 1).data.slice(0, 3).join()})`;
  };
}

/** In the theme that applies to the element. */
export function styleFor(element: HTMLElement, edges: number): StylesheetJson {
  const paint = painterFor(element);
  const text = paint('var(--bui-fg-primary)');
  return [
    {
      selector: 'node',
      style: {
        label: 'data(label)',
        color: text,
        shape: 'round-rectangle',
        'font-size': 13,
        'min-zoomed-font-size': 5,
        'font-family': getComputedStyle(element)
          .getPropertyValue('--bui-font-regular')
          .replace(/['"]/g, ''),
        'background-color': paint('var(--bui-bg-neutral-2)'),
        'border-color': paint(colorOf('neutral')),
        'border-width': 2,
      },
    },
    {
      selector: '.box',
      style: {
        width: 'data(width)',
        height: 'data(height)',
        // An edge that only passes behind it can be seen to go on.
        'background-opacity': edges > CROWDED_EDGES ? 1 : 0.75,
        'text-wrap': 'wrap',
        'text-valign': 'center',
        'line-height': 1.25,
      },
    },
    {
      selector: ':parent',
      style: {
        padding: `${GROUP_PADDING}px`,
        'font-size': 18,
        'font-weight': 'bold',
        'background-color': text,
        'background-opacity': 0.05,
        'border-width': 1,
      },
    },
    ...(['danger', 'warning', 'info'] as const).map(tone => ({
      selector: `.${tone}`,
      style: { 'border-color': paint(colorOf(tone)) },
    })),
    {
      selector: '.folded',
      style: { 'border-style': 'double', 'border-width': 5 },
    },
    {
      selector: '.outside',
      style: { 'border-style': 'dashed', color: paint(colorOf('neutral')) },
    },
    {
      selector: '.reached, .target',
      style: {
        'underlay-color': DRILL_COLOR,
        'underlay-opacity': 0.35,
        'underlay-padding': 6,
      },
    },
    { selector: '.target', style: { 'underlay-opacity': 1 } },
    {
      selector: 'edge',
      style: { 'curve-style': 'straight', 'target-arrow-shape': 'triangle' },
    },
    ...(['untested', 'soft', 'hard'] as const).map((strength, index) => {
      const color = paint(colorOf(STRENGTH_TONES[strength]));
      return {
        selector: `.${strength}`,
        style: {
          width: EDGE_WIDTHS[strength],
          'line-color': color,
          'target-arrow-color': color,
          'z-index': index,
          'line-opacity': Math.min(
            1,
            ((strength === 'untested' ? 1 : 3) * CROWDED_EDGES) / (edges || 1),
          ),
        },
      };
    }),
    { selector: '.async', style: { 'line-style': 'dashed' } },
    {
      selector: '.bent',
      style: {
        'curve-style': 'unbundled-bezier',
        'edge-distances': 'node-position',
        'control-point-distances': 'data(bend)',
      },
    },
    ...(edges > CROWDED_EDGES
      ? [{ selector: 'edge', style: { 'curve-style': 'haystack' as const } }]
      : []),
    { selector: 'edge.near', style: { 'line-opacity': 1, 'z-index': 3 } },
    ...(edges > CROWDED_EDGES
      ? [
          {
            selector: 'edge.near',
            style: { 'curve-style': 'straight' as const },
          },
        ]
      : []),
    {
      selector: 'edge.far',
      style: {
        'line-opacity': Math.min(0.15, CROWDED_EDGES / 4 / (edges || 1)),
      },
    },
    { selector: '.box.far', style: { opacity: 0.45 } },
    { selector: '.chosen', style: { 'border-color': text, 'border-width': 4 } },
  ];
}
