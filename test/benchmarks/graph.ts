import { cpus } from 'node:os';
import { Edge, Graph } from '@faultline/plugin-chaos-common';
import { repoPath } from '@faultline/test-support';
import { range } from 'lodash';
import { buildApp } from '../../scripts/portal/buildApp';
import { GraphView } from '../browser/support/GraphView';
import { Visitor } from '../browser/support/Visitor';
import { Portal } from '../support/portal';
import { generateOrganisation } from './ranking/generateOrganisation';

const REPEATS = 5;
const CASES = [
  { size: 300, groups: 'none' },
  { size: 300, groups: 'owner' },
  { size: 3000, groups: 'owner' },
  { size: 3000, groups: 'none' },
];

/** Five edges a service, and 25 services a team. A tenth of the edges have been tested. */
function graphOf(size: number): Graph {
  const { services, edges } = generateOrganisation(size, new Date()).observed;
  const strengths: Edge['strength'][] = ['hard', 'soft'];
  return {
    nodes: services.map(({ name }, index) => ({
      id: name,
      owner: `group:default/team-${Math.floor(index / 25)}`,
      rank: index + 1,
      risk: 1 - index / size,
      hiddenEdges: 0,
    })),
    edges: edges.map((edge, index) => ({
      ...edge,
      to: edge.to.replace(/-v2$/, ''),
      declared: true,
      traced: true,
      strength: strengths[index % 20] ?? 'untested',
    })),
    omitted: { nodes: 0, edges: 0 },
    total: { nodes: size, edges: edges.length },
    drills: [],
  };
}

/** Runs in the page. From the reply's last byte to the frame after the one that drew it. */
const MILLISECONDS_TO_DRAW = `(async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const drawing = () => document.querySelector('[role=application]')?._cyreg?.cy;
  while (!drawing()?.nodes().length) await frame();
  await frame();
  await frame();
  const reply = performance.getEntriesByType('resource').findLast(({ name }) => name.includes('/topology/graph'));
  return performance.now() - reply.responseEnd;
})()`;

async function measure(
  portal: Portal,
  { size, groups }: (typeof CASES)[number],
): Promise<void> {
  const visitor = await Visitor.arrive(portal.url);
  const { page } = visitor;
  try {
    const json = graphOf(size);
    await page.route('**/topology/graph*', route => route.fulfill({ json }));
    const times: number[] = [];
    for (const _ of range(REPEATS)) {
      // A new page each time, so that nothing is cached or compiled yet.
      await visitor.open('/chaos/drills');
      await visitor.section('Recent drills').waitFor();
      const drawn = page.evaluate<number>(MILLISECONDS_TO_DRAW);
      await page.evaluate(
        `history.pushState({}, '', '/chaos/graph?groups=${groups}'); dispatchEvent(new PopStateEvent('popstate'))`,
      );
      times.push(Math.round(await drawn));
    }
    const { boxes, edges } = await new GraphView(visitor).until(
      'the graph',
      () => true,
    );
    await page.screenshot({
      path: repoPath(`.faultline/screenshots/graph-${size}-${groups}.png`),
    });
    times.sort((a, b) => a - b);
    console.log(
      `${size} services, groups: ${groups}. ${boxes.length} boxes and ${
        edges.length
      } edges in ${times[REPEATS >> 1]} ms (${times[0]} to ${times.at(-1)}).`,
    );
  } finally {
    await visitor.leave();
  }
}

async function main(): Promise<void> {
  await buildApp(new AbortController().signal);
  const portal = await Portal.start();
  console.log(
    `${cpus().length} × ${
      cpus()[0].model
    }, Chromium without a GPU. Medians of ${REPEATS}.`,
  );
  try {
    for (const each of CASES) await measure(portal, each);
  } finally {
    await portal.stop();
  }
}

main();
