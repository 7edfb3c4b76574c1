import { waitFor } from '@faultline/test-support';
import { Locator } from 'playwright-core';
import { Visitor } from './Visitor';

export interface Drawn {
  /** Each has its label and the library's classes, and where its centre is in the frame. */
  boxes: {
    label: string;
    classes: string[];
    x: number;
    y: number;
    isInView: boolean;
  }[];
  edges: { from?: string; to?: string; classes: string[] }[];
  zoom: number;
}

/** The dependency graph, whose canvas shows nothing to a locator. */
export class GraphView {
  readonly frame: Locator;

  constructor(private readonly visitor: Visitor) {
    this.frame = visitor.page.getByRole('application', {
      name: 'Dependency graph',
    });
  }

  /** Waits for a drawing that meets a condition. */
  until(what: string, holds: (drawn: Drawn) => unknown): Promise<Drawn> {
    return waitFor(
      what,
      async () => {
        const drawn = await this.read();
        return !!holds(drawn) && drawn;
      },
      { intervalMs: 200, timeoutMs: 60_000 },
    );
  }

  async find(service: string): Promise<void> {
    const { page } = this.visitor;
    await page.getByRole('button', { name: /Find a service$/ }).click();
    await page.getByRole('searchbox').fill(service);
    await page.getByRole('option', { name: service, exact: true }).click();
    await page.getByRole('listbox').waitFor({ state: 'detached' });
  }

  private read(): Promise<Drawn> {
    return this.frame.evaluate((frame: any) => {
      const { cy } = frame._cyreg;
      return {
        boxes: cy.nodes('.box').map((node: any) => {
          const { x, y } = node.renderedPosition();
          return {
            label: node.data('label'),
            classes: node.classes(),
            x,
            y,
            isInView: x > 0 && y > 0 && x < cy.width() && y < cy.height(),
          };
        }),
        edges: cy.edges().map((edge: any) => ({
          from: edge.source().data('service'),
          to: edge.target().data('service'),
          classes: edge.classes(),
        })),
        zoom: cy.zoom(),
      };
    });
  }
}
