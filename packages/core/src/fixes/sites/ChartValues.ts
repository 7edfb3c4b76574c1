import lodash from 'lodash';
import { basename, join, relative } from 'pathe';
import { listed } from '../../text/wording';
import { Checkout, Edits } from '../files/Checkout';
import { isWithin } from '../files/isWithin';
import { NoPlan } from '../files/NoPlan';
import { mentions, PathHints, wordsIn } from '../files/PathHints';
import { rewriteDocument } from '../files/rewriteDocument';
import { Source, withValue } from '../files/Source';
import { ValueKeys } from './readTemplate';
import { written } from './Site';

/** Words in a path that tell neither the service nor the environment. */
const NEUTRAL =
  /^(ya?ml|values?|overrides?|envs?|environments?|deploy(ments?)?|helm|charts?|k8s|kube(rnetes)?|configs?|apps?|services?|clusters?|releases?|infra|ops|gitops)$/;

/** As Helm does it: maps are merged, and anything else is replaced. */
function merged(values: unknown[]): unknown {
  return lodash.mergeWith(
    {},
    ...lodash.cloneDeep(values),
    (_: unknown, over: unknown) =>
      lodash.isPlainObject(over) ? undefined : over,
  );
}

async function readValues(path: string, checkout: Checkout): Promise<Source> {
  const text = await checkout.text(path);
  const [document] = await checkout.documents(path);
  if (!document && /^\s*[^\s#]/m.test(text))
    throw new NoPlan(`${path} is not plain YAML of under 300 kB.`);
  return (
    document ?? {
      path,
      value: null,
      write: value => rewriteDocument(text, 0, value),
    }
  );
}

/** The values with which a chart is installed in one environment, going by the names of their files. */
export class ChartValues {
  private constructor(
    /** The chart's own first, and the environment's last. */
    private readonly layers: Source[],
    /** Those of the environments and releases that may take the last one too. */
    private readonly others: string[],
    private readonly checkout: Checkout,
  ) {}

  /** `charts` are the folders of all, and `paths` the repository's YAML files. */
  static async read(
    chart: string,
    charts: string[],
    paths: string[],
    checkout: Checkout,
    hints: PathHints,
  ): Promise<ChartValues> {
    const defaults = join(chart, 'values.yaml');
    const isValues = (path: string): boolean => {
      if (path === defaults || /secret|example|sample/i.test(basename(path)))
        return false;
      const isNamedSo = /values/i.test(path);
      if (!isWithin(chart, path))
        return (
          isNamedSo &&
          !charts.some(other => isWithin(other, path)) &&
          (charts.length === 1 ||
            hints.namesWorkload(path) ||
            hints.isInFolder(path))
        );
      const inner = relative(chart, path);
      return (
        !/^(templates|charts|crds|ci|files|(unit)?tests)\//.test(inner) &&
        (isNamedSo ||
          hints.environmentMatch(inner) > 1 ||
          hints.isOtherEnvironment(inner))
      );
    };
    const [own, others] = lodash.partition(
      paths.filter(isValues),
      path =>
        !hints.isOtherEnvironment(path) &&
        wordsIn(path).every(
          word =>
            NEUTRAL.test(word) ||
            hints.explains(word) ||
            wordsIn(chart).includes(word),
        ),
    );
    const scoreOf = (path: string): number =>
      hints.scoreOf(isWithin(chart, path) ? relative(chart, path) : path);
    const ranked = lodash.sortBy(own, scoreOf);
    const best = ranked.filter(
      path => scoreOf(path) === scoreOf(ranked.at(-1)!),
    );
    const isUnsure =
      own.every(path => hints.environmentMatch(path) === 0) &&
      others.some(path => hints.environmentMatch(path) > 1);
    if (best.length > 1 || isUnsure)
      throw new NoPlan(
        `It is not clear whether ${hints.workload.name} in ${
          hints.workload.environment
        } takes its values from ${listed(
          isUnsure
            ? others.filter(path => hints.environmentMatch(path) > 1)
            : best,
        )}.`,
      );
    const files = [...(checkout.has(defaults) ? [defaults] : []), ...ranked];
    if (files.length === 0)
      throw new NoPlan(`The chart in ${chart} has no values file.`);
    const top = files.at(-1)!;
    const match = hints.environmentMatch(relative(chart, top));
    const { name, chart: chartName = name } = hints.workload;
    // One chart may install many services.
    const isForAllReleases =
      !mentions(name, chartName) &&
      !mentions(top, name) &&
      !hints.isInFolder(top);
    // A namespace's name says nothing of the environment, since clusters share those.
    const mayTakeTop = (other: string): boolean =>
      match === 0 ||
      (hints.isOtherEnvironment(other) ? match === 1 : isForAllReleases);
    return new ChartValues(
      await Promise.all(files.map(path => readValues(path, checkout))),
      others.filter(mayTakeTop),
      checkout,
    );
  }

  /** The file that would be changed. */
  get path(): string {
    return this.layers.at(-1)!.path;
  }

  get(keys: ValueKeys): unknown {
    return lodash.get(merged(this.layers.map(({ value }) => value)), keys);
  }

  async set(settings: [ValueKeys, unknown][]): Promise<Edits> {
    const top = this.layers.at(-1)!;
    const value = settings.reduce(
      (all, [keys, each]) => withValue(all, keys, each),
      top.value,
    );
    const after = merged([
      ...this.layers.slice(0, -1).map(layer => layer.value),
      value,
    ]);
    for (const [keys, each] of settings) {
      if (!lodash.isEqual(lodash.get(after, keys), each))
        throw new NoPlan(
          `Helm would mix ${keys.join('.')} in ${
            top.path
          } with the chart's default for it.`,
        );
      for (const other of this.others)
        if (
          !lodash.has((await this.checkout.documents(other))[0]?.value, keys) ||
          lodash.isPlainObject(each)
        )
          throw new NoPlan(
            `No values file is for this workload and environment alone, and ${keys.join(
              '.',
            )} in ${top.path} also applies with ${other}.`,
          );
    }
    return written(top, value);
  }
}
