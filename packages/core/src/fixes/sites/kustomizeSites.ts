import { dirname } from 'pathe';
import { Change } from '../Change';
import { Checkout } from '../files/Checkout';
import { isWithin } from '../files/isWithin';
import { isInBase, mentions, PathHints } from '../files/PathHints';
import { buildKustomization, Built } from './buildKustomization';
import { Kustomizations } from './Kustomizations';
import { Overlay } from './Overlay';
import { mayBeIn, Site } from './Site';

/** The root kustomizations that build the change's anchor from any of these paths. */
export async function kustomizeSites(
  paths: string[],
  kustomizations: Kustomizations,
  change: Change,
  checkout: Checkout,
  hints: PathHints,
): Promise<Site[]> {
  const { namespace } = hints.workload;
  const wanted = new Set(paths);
  const sites: Site[] = [];
  for (const [root, files] of kustomizations.roots) {
    if (!paths.some(path => files.has(path))) continue;
    const build = (from: Checkout): Promise<Built[]> =>
      buildKustomization(
        root,
        from,
        path => wanted.has(path) || !checkout.has(path),
      );
    const objects = await build(checkout);
    const anchor = objects.find(
      ({ manifest }) =>
        manifest.kind === change.anchor.kind &&
        manifest.metadata.name === change.anchor.name &&
        mayBeIn(manifest, namespace),
    );
    if (!anchor) continue;
    // Under an environment's overlay, a base is there to be shared, if only from another repository.
    const isForOneEnvironment =
      hints.environmentMatch(root) > 1 || mentions(root, 'overlays');
    const isOwn = (path: string): boolean =>
      kustomizations.rootsOf(path).length === 1 &&
      (!(isForOneEnvironment || isInBase(path)) ||
        isWithin(dirname(root), path) ||
        hints.environmentMatch(path) > 1);
    sites.push({
      path: root,
      isInNamespace: anchor.manifest.metadata.namespace === namespace,
      edit: () =>
        new Overlay(root, objects, checkout, build, isOwn).edit(anchor, change),
    });
  }
  return sites;
}
