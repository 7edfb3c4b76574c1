import { Button, Flex } from '@backstage/ui';
import { useTheme } from '@material-ui/core/styles';
import cytoscape, { Collection, Core, ElementDefinition } from 'cytoscape';
import { KeyboardEvent, useEffect, useRef, useState } from 'react';
import useLatest from 'react-use/esm/useLatest';
import { useTranslate } from '../../../translations';
import { groupId, serviceId } from './elementsOf';
import { styleFor } from './styleFor';

export const CANVAS_HEIGHT = 'max(420px, 100vh - 300px)';

const PADDING = 24;
const ZOOM_STEP = 1.5;
/** Names can be read from here on. */
const READABLE_ZOOM = 0.7;
const PAN_PIXELS = 80;
const PANS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function zoomBy(cy: Core, factor: number): void {
  cy.zoom({
    level: cy.zoom() * factor,
    renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 },
  });
}

function fit(cy: Core, part?: Collection): void {
  cy.fit(part, PADDING);
  if (cy.zoom() > 1) zoomBy(cy, 1 / cy.zoom());
}

/** Moves the view only if the service cannot be read where it is. */
function bringIntoView(cy: Core, service: string): void {
  const node = cy.getElementById(serviceId(service));
  if (node.empty()) return;
  const { x1, y1, x2, y2 } = node.renderedBoundingBox();
  if (
    cy.zoom() >= READABLE_ZOOM &&
    x1 >= 0 &&
    y1 >= 0 &&
    x2 <= cy.width() &&
    y2 <= cy.height()
  )
    return;
  cy.zoom(Math.max(cy.zoom(), READABLE_ZOOM));
  cy.center(node);
  // A service at the drawing's rim would leave half of the frame empty.
  const all = cy.nodes().renderedBoundingBox();
  const slack = (before: number, after: number): number =>
    Math.max(0, Math.min(after - PADDING, PADDING - before)) -
    Math.max(0, Math.min(before - PADDING, PADDING - after));
  cy.panBy({
    x: slack(all.x1, cy.width() - all.x2),
    y: slack(all.y1, cy.height() - all.y2),
  });
}

/** Draws a graph to be zoomed and panned. Choosing a service dims all but its own edges. */
export function GraphCanvas({
  elements,
  view,
  opened,
  chosen,
  onChoose,
  onToggleGroup,
}: {
  elements: ElementDefinition[];
  /** When this changes, the whole drawing is shown anew. Other changes leave the view where it is. */
  view: string;
  /** A group that was just unfolded, which is then shown in place of the whole. */
  opened?: string;
  chosen?: string;
  onChoose(service: string | undefined): void;
  onToggleGroup(group: string): void;
}): JSX.Element {
  const t = useTranslate();
  const container = useRef<HTMLDivElement>(null);
  const [cy, setCy] = useState<Core>();
  const handlers = useLatest({ onChoose, onToggleGroup });
  const theme = useTheme().palette.type;

  useEffect(() => {
    const created = cytoscape({
      container: container.current,
      minZoom: 0.02,
      maxZoom: 2.5,
      autoungrabify: true,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    created.on('tap', ({ target }) => {
      const { service, group } = target.data();
      if (group === undefined) handlers.current.onChoose(service);
      else handlers.current.onToggleGroup(group);
    });
    setCy(created);
    return () => created.destroy();
  }, [handlers]);

  useEffect(() => {
    cy?.batch(() => {
      cy.elements().remove();
      cy.style(
        styleFor(
          container.current!,
          elements.filter(({ data }) => data.source).length,
        ),
      );
      // The library keeps and changes what it is given.
      cy.add(structuredClone(elements));
    });
  }, [cy, elements, theme]);

  useEffect(() => {
    if (cy)
      fit(
        cy,
        opened === undefined ? undefined : cy.getElementById(groupId(opened)),
      );
  }, [cy, view, opened]);

  useEffect(() => {
    cy?.batch(() => {
      cy.elements('.chosen, .near, .far').removeClass('chosen near far');
      const node = cy.getElementById(serviceId(chosen ?? ''));
      if (node.empty()) return;
      const near = node
        .addClass('chosen')
        .closedNeighborhood()
        .addClass('near');
      cy.elements().difference(near).addClass('far');
    });
  }, [cy, elements, theme, chosen]);

  useEffect(() => {
    if (cy && chosen) bringIntoView(cy, chosen);
  }, [cy, view, chosen]);

  function pan(event: KeyboardEvent): void {
    const [x, y] = PANS[event.key] ?? [];
    if (x === undefined) return;
    event.preventDefault();
    cy?.panBy({ x: x * PAN_PIXELS, y: y * PAN_PIXELS });
  }

  return (
    <div style={{ position: 'relative', flex: '1 1 480px', minWidth: 0 }}>
      {/* eslint-disable jsx-a11y/no-noninteractive-element-interactions, jsx-a11y/no-noninteractive-tabindex -- The arrow keys pan it. */}
      <div
        ref={container}
        role="application"
        aria-label={t('topology.graphCanvas.dependencyGraph')}
        tabIndex={0}
        onKeyDown={pan}
        style={{
          height: CANVAS_HEIGHT,
          border: '1px solid var(--bui-border-1)',
          borderRadius: 'var(--bui-radius-3)',
          overflow: 'hidden',
        }}
      />
      {/* eslint-enable jsx-a11y/no-noninteractive-element-interactions, jsx-a11y/no-noninteractive-tabindex */}
      {cy && (
        <Flex
          gap="1"
          style={{
            position: 'absolute',
            left: 8,
            bottom: 8,
            background: 'var(--bui-bg-neutral-1)',
            borderRadius: 'var(--bui-radius-2)',
          }}
        >
          <Button
            variant="secondary"
            aria-label={t('topology.graphCanvas.zoomIn')}
            onPress={() => zoomBy(cy, ZOOM_STEP)}
          >
            +
          </Button>
          <Button
            variant="secondary"
            aria-label={t('topology.graphCanvas.zoomOut')}
            onPress={() => zoomBy(cy, 1 / ZOOM_STEP)}
          >
            −
          </Button>
          <Button variant="secondary" onPress={() => fit(cy)}>
            {t('topology.graphCanvas.fit')}
          </Button>
        </Flex>
      )}
    </div>
  );
}
