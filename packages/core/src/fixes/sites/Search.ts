import { ANNOTATIONS, Fix } from '@faultline/plugin-chaos-common';
import lodash from 'lodash';
import { basename, join } from 'pathe';
import { listed } from '../../text/wording';
import { Change } from '../Change';
import { Checkout } from '../files/Checkout';
import { isWithin } from '../files/isWithin';
import { NoPlan } from '../files/NoPlan';
import { isInBase, mentions, PathHints } from '../files/PathHints';
import { chartsIn, helmSites } from './helmSites';
import { isKustomization, Kustomizations } from './Kustomizations';
import { kustomizeSites } from './kustomizeSites';
import { plainSites } from './plainSites';
import { Site } from './Site';

/** So few files are all read, which also shows a second definition under any name. */
const FEW_FILES = 30;
const MAX_KUSTOMIZATIONS = 60;
const NOT_DEPLOYED =
  /(^|\/)(node_modules|vendor|crds?|tests|testdata|_*fixtures_*|docs?|examples?|\.git[^/]*|\.circleci)\/|(^|\/)(catalog-info|mkdocs|(docker-)?compose|openapi|swagger|pnpm-lock|app-config|\.)[^/]*$/;
/** Each folder in one of these is for one environment. */
const VARIANT = /(^|\/)(overlays?|envs?|environments?|clusters?)\/[^/]+\//;
/** Not needed for any fix, and better left unread. */
const SECRET = /(^|[/._-])(sealed-?)?secrets?(\.\w+)?\.ya?ml$/i;

/** Looks through a repository for the place that defines a workload in one environment. */
export class Search {
  readonly hints: PathHints;
  /** The YAML files that may be deployed, the likeliest first. */
  readonly paths: string[];
  private graph?: Promise<Kustomizations>;

  constructor(workload: Fix['workload'], readonly checkout: Checkout) {
    const { folder, paths } = checkout.repository;
    const hints = new PathHints(workload, folder);
    const usable = paths.filter(
      path =>
        (/\.ya?ml$/i.test(path) || isKustomization(path)) &&
        !SECRET.test(path) &&
        !NOT_DEPLOYED.test(hints.belowFolder(path)),
    );
    this.hints = hints;
    this.paths = lodash.sortBy(
      usable,
      path => !this.isNear(path),
      path => -hints.scoreOf(path),
    );
  }

  kustomizations(): Promise<Kustomizations> {
    this.graph ??= Kustomizations.read(
      this.paths.filter(isKustomization).slice(0, MAX_KUSTOMIZATIONS),
      this.checkout,
    );
    return this.graph;
  }

  /** The files that are not Helm's. */
  manifests(): string[] {
    const templates = chartsIn(this.paths).map(chart =>
      join(chart, 'templates'),
    );
    return this.paths.filter(
      path =>
        !/(^|\/)(Chart|values[^/]*)\.yaml$/.test(path) &&
        !templates.some(folder => isWithin(folder, path)),
    );
  }

  async find(change: Change): Promise<Site> {
    const { chart, environment } = this.hints.workload;
    const inCharts = (): Promise<Site[]> =>
      helmSites(this.paths, change, this.checkout, this.hints);
    const inManifests = (): Promise<Site[]> => this.manifestSites(change);
    const [first, second] = chart
      ? [inCharts, inManifests]
      : [inManifests, inCharts];
    let sites = await first();
    if (sites.length === 0) sites = await second();

    const what = `the ${change.anchor.kind} ${change.anchor.name}`;
    if (sites.length === 0) throw await this.notFound(what, change.anchor.name);
    const here = sites.filter(
      site => !this.hints.isOtherEnvironment(site.path, site.isInNamespace),
    );
    const pathsOf = (some: Site[]): string =>
      listed(some.map(({ path }) => path));
    if (here.length === 0)
      throw new NoPlan(
        `Only ${pathsOf(
          sites,
        )} can make ${what}, and by name that is for another environment than ${environment}.`,
      );
    const scoreOf = ({ path, isInNamespace }: Site): number =>
      4 * this.hints.environmentMatch(path) +
      2 * Number(isInNamespace) +
      Number(this.hints.isInFolder(path));
    const top = Math.max(...here.map(scoreOf));
    const best = here.filter(site => scoreOf(site) === top);
    if (best.length === 1 && this.mayBeNamesake(best[0]))
      best.push(...here.filter(({ path }) => this.hints.isInFolder(path)));
    if (best.length > 1)
      throw new NoPlan(
        `${pathsOf(
          best,
        )} each make ${what}, and neither their names nor their namespaces tell which is for ${environment}.`,
      );
    this.refuseIfOthers(best[0], sites);
    return best[0];
  }

  /** Many teams call a workload `api`. */
  private mayBeNamesake({ path, isInNamespace }: Site): boolean {
    const { hints } = this;
    return (
      !isInNamespace &&
      !hints.isInFolder(path) &&
      !mentions(path, basename(hints.folder))
    );
  }

  /** The last site that is left need not be this environment's. */
  private refuseIfOthers({ path, isInNamespace }: Site, all: Site[]): void {
    const { hints } = this;
    const { environment } = hints.workload;
    const match = hints.environmentMatch(path);
    const isCutShort =
      this.paths.filter(isKustomization).length > MAX_KUSTOMIZATIONS;
    const isBase =
      basename(path) !== 'Chart.yaml' &&
      (isInBase(path) || (isCutShort && mentions(path, 'base')));
    if (isBase && match < 2)
      throw new NoPlan(
        `${path} is a base, which other environments may share, and no overlay of it for ${environment} was found. Name the overlay's folder in the annotation ${ANNOTATIONS.manifests}.`,
      );
    const isAloneInNamespace =
      isInNamespace && all.filter(site => site.isInNamespace).length === 1;
    if (
      VARIANT.test(hints.belowFolder(path)) &&
      match === 0 &&
      !isAloneInNamespace
    )
      throw new NoPlan(
        `Nothing in ${path} says that it is for ${environment}. If it is, name its folder in the annotation ${ANNOTATIONS.manifests}.`,
      );
  }

  private isNear(path: string): boolean {
    return this.hints.namesWorkload(path) || this.hints.isInFolder(path);
  }

  /** Widens the search until something is found. */
  private async manifestSites(change: Change): Promise<Site[]> {
    const { checkout, hints } = this;
    const kustomizations = await this.kustomizations();
    const all = this.manifests().filter(path => !isKustomization(path));
    const companions = all
      .filter(path => change.companion?.paths.test(path))
      .slice(0, FEW_FILES);
    const circles: ((path: string) => boolean)[] =
      all.length <= FEW_FILES
        ? []
        : [
            path => this.isNear(path),
            path => this.isNear(path) || hints.environmentMatch(path) > 1,
            path =>
              this.isNear(path) ||
              /k8s|kube|deploy|manifest|base|overlay/i.test(path),
          ];
    for (const isInCircle of [...circles, () => true]) {
      const paths = lodash.union(all.filter(isInCircle), companions);
      const plain = paths.filter(path => !kustomizations.claims(path));
      const built = await kustomizeSites(
        paths,
        kustomizations,
        change,
        checkout,
        hints,
      );
      const sites = [
        ...built,
        ...(await plainSites(plain, change, checkout, hints)),
      ];
      if (sites.length > 0) return sites;
    }
    return [];
  }

  private async notFound(what: string, name: string): Promise<NoPlan> {
    const { chart, namespace } = this.hints.workload;
    const unreadable = await this.checkout.unreadableWith(name);
    return new NoPlan(
      [
        `No file of the repository defines ${what} in the namespace ${namespace}.`,
        chart && `Its chart, ${chart}, is kept elsewhere.`,
        unreadable.length > 0 &&
          `It may be in ${listed(
            unreadable,
          )}, which is not plain YAML of under 300 kB.`,
      ]
        .filter(Boolean)
        .join(' '),
    );
  }
}
