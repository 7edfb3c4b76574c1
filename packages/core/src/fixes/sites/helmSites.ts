import { basename, dirname, join } from 'pathe';
import { Change } from '../Change';
import { Checkout, Edits } from '../files/Checkout';
import { isWithin } from '../files/isWithin';
import { NoPlan } from '../files/NoPlan';
import { mentions, PathHints } from '../files/PathHints';
import { ChartValues } from './ChartValues';
import { editChart, Template } from './editChart';
import { readTemplate } from './readTemplate';
import { Site } from './Site';

const MAX_CHARTS = 20;
const OTHER_KINDS =
  /secret|configmap|ingress|rbac|role|serviceaccount|monitor|networkpolicy|\/service\.|\/tests\//i;

export function chartsIn(paths: string[]): string[] {
  return paths.filter(path => /(^|\/)Chart\.yaml$/.test(path)).map(dirname);
}

/** The charts that may have installed the workload. `paths` are the repository's YAML files, the likeliest first. */
export async function helmSites(
  paths: string[],
  change: Change,
  checkout: Checkout,
  hints: PathHints,
): Promise<Site[]> {
  const charts = chartsIn(paths);

  async function edit(chart: string, name: string): Promise<Edits> {
    const parent = charts.find(other => isWithin(join(other, 'charts'), chart));
    if (parent)
      throw new NoPlan(
        `${chart} is a part of the chart in ${parent}, whose values may override its own.`,
      );
    const files = paths.filter(
      path =>
        isWithin(join(chart, 'templates'), path) &&
        !OTHER_KINDS.test(path.slice(chart.length)),
    );
    await checkout.preload(files);
    const templates: Template[] = [];
    for (const path of files)
      templates.push(
        ...readTemplate(await checkout.text(path), name).map(fields => ({
          path,
          fields,
        })),
      );
    return editChart(
      templates,
      await ChartValues.read(chart, charts, paths, checkout, hints),
      change,
    );
  }

  const { workload } = hints;
  const namesakes = charts.filter(chart => basename(chart) === workload.chart);
  const likeliest = (namesakes.length > 0 ? namesakes : charts).slice(
    0,
    MAX_CHARTS,
  );
  await checkout.preload(likeliest.map(chart => join(chart, 'Chart.yaml')));
  const sites: Site[] = [];
  for (const chart of likeliest) {
    const path = join(chart, 'Chart.yaml');
    const name = String(
      Object((await checkout.documents(path))[0]?.value).name,
    );
    if (
      workload.chart ? name === workload.chart : mentions(workload.name, name)
    )
      sites.push({ path, isInNamespace: false, edit: () => edit(chart, name) });
  }
  return sites;
}
