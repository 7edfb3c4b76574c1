import { dirname } from 'pathe';
import {
  Change,
  inNamespace,
  Manifest,
  manifestsIn,
  settingsFor,
  withSettings,
} from '../Change';
import { Checkout, Edits } from '../files/Checkout';
import { isWithin } from '../files/isWithin';
import { alreadyFixed, NoPlan } from '../files/NoPlan';
import { PathHints } from '../files/PathHints';
import { rewriteDocument } from '../files/rewriteDocument';
import { Source } from '../files/Source';
import { isGenerated, mayBeIn, Site, written } from './Site';

async function edit(
  anchor: Source<Manifest>,
  neighbours: Source<Manifest>[],
  { fields, companion }: Change,
  checkout: Checkout,
): Promise<Edits> {
  const target = companion
    ? neighbours.find(
        ({ value }) =>
          value.kind === companion.kind &&
          companion.matches(value, anchor.value),
      )
    : anchor;
  const { path } = target ?? anchor;
  const settings = target && settingsFor(fields, target.value, path);
  if (settings?.length === 0) throw alreadyFixed(path);
  if (await isGenerated(checkout, path))
    throw new NoPlan(
      `${path} says that it is generated. Change what it is made from.`,
    );
  if (target) return written(target, withSettings(target.value, settings!));

  const { name, namespace } = anchor.value.metadata;
  const created = inNamespace(companion!.create(name), namespace);
  if (
    neighbours.some(
      ({ value }) =>
        value.kind === created.kind &&
        value.metadata.name === created.metadata.name,
    )
  )
    throw new NoPlan(
      `There is another ${created.kind} named ${created.metadata.name} already.`,
    );
  // In the workload's own file, whatever applies that applies this too.
  const [text, { length }] = [
    await checkout.text(path),
    await checkout.documents(path),
  ];
  return written(
    { path, write: value => rewriteDocument(text, length, value) },
    created,
  );
}

/** The files among these that define the change's anchor as it is applied. */
export async function plainSites(
  paths: string[],
  change: Change,
  checkout: Checkout,
  hints: PathHints,
): Promise<Site[]> {
  await checkout.preload(paths);
  const { namespace } = hints.workload;
  const manifests = (
    await Promise.all(paths.map(path => checkout.documents(path)))
  )
    .flatMap(manifestsIn)
    .filter(({ value }) => mayBeIn(value, namespace));
  const { kind, name } = change.anchor;
  return manifests
    .filter(({ value }) => value.kind === kind && value.metadata.name === name)
    .map(anchor => {
      const neighbours = manifests.filter(({ path }) =>
        isWithin(dirname(anchor.path), path)
          ? !hints.isOtherEnvironment(path, true)
          : !hints.isOtherEnvironment(path),
      );
      return {
        path: anchor.path,
        isInNamespace: anchor.value.metadata.namespace === namespace,
        edit: () => edit(anchor, neighbours, change, checkout),
      };
    });
}
