import lodash from 'lodash';
import { basename, dirname, join } from 'pathe';
import {
  Change,
  Field,
  inNamespace,
  keysOf,
  Manifest,
  settingsFor,
  withSettings,
} from '../Change';
import { Checkout, Edits } from '../files/Checkout';
import { alreadyFixed, NoPlan } from '../files/NoPlan';
import { toYaml } from '../files/rewriteDocument';
import { Source } from '../files/Source';
import { Built, COUNTED_KINDS } from './buildKustomization';
import { Kustomization, listOf } from './Kustomizations';
import { isGenerated } from './Site';

/** Nothing, where a file's layout does not allow it. */
type Attempt = Edits | undefined;

function attempt(
  { path, write }: Source,
  value: unknown,
  more: Edits = {},
): Attempt {
  const text = write(value);
  return text ? { [path]: text, ...more } : undefined;
}

/** Changes what one root kustomization builds, in the files that are its own. */
export class Overlay {
  constructor(
    private readonly root: string,
    private readonly objects: Built[],
    private readonly checkout: Checkout,
    private readonly build: (checkout: Checkout) => Promise<Built[]>,
    private readonly isOwn: (path: string) => boolean,
  ) {}

  async edit(anchor: Built, { fields, companion }: Change): Promise<Edits> {
    const target = companion
      ? this.objects.find(
          ({ manifest }) =>
            manifest.kind === companion.kind &&
            companion.matches(manifest, anchor.manifest),
        )
      : anchor;
    if (!target)
      return this.firstThatWorks(
        this.additions(anchor, companion!.create),
        after =>
          after.length === this.objects.length + 1 &&
          lodash.uniqBy(after, ({ kind, metadata }) =>
            [kind, metadata.name, metadata.namespace].join(),
          ).length === after.length,
      );

    const settings = settingsFor(fields, target.manifest, this.root);
    if (settings.length === 0)
      throw alreadyFixed(
        dirname(this.root) === '.' ? this.root : dirname(this.root),
      );
    for (const { source } of target.layers)
      if (
        settings.some(([{ key }]) =>
          JSON.stringify(source.value.replacements ?? []).includes(`.${key}`),
        )
      )
        throw new NoPlan(`${source.path} sets this value by a replacement.`);
    const expected = this.objects.map(built =>
      built === target
        ? withSettings(built.manifest, settings)
        : built.manifest,
    );
    return this.firstThatWorks(this.amendments(target, settings), after =>
      lodash.isEqual(after, expected),
    );
  }

  /** Each is built again, since a later patch may undo it, or it may reach another object. */
  private async firstThatWorks(
    attempts: AsyncIterable<Attempt>,
    works: (after: Manifest[]) => boolean,
  ): Promise<Edits> {
    for await (const edits of attempts) {
      const after = edits && (await this.build(this.checkout.after(edits)));
      if (after && works(after.map(({ manifest }) => manifest))) return edits;
    }
    throw new NoPlan(
      `No change to the files of ${this.root} would make this fix, and nothing else.`,
    );
  }

  /** First where the value is set already, then in the object's own file, and last in a patch. */
  private async *amendments(
    built: Built,
    settings: [Field, unknown][],
  ): AsyncIterable<Attempt> {
    const [[field, value]] = settings;
    const pointer = `/${keysOf(field, built.manifest).join('/')}`;
    for (const source of built.values.toReversed())
      if (source.pointer === pointer && (await this.mayEdit(source)))
        yield attempt(source, value);
    const [setting, others] = lodash.partition(
      built.patches.toReversed(),
      patch => lodash.has(patch.value, keysOf(field, patch.value)),
    );
    for (const source of [...setting, built.origin, ...others])
      if (await this.mayEdit(source))
        yield attempt(source, withSettings(source.value, settings));

    const { apiVersion, kind } = built.manifest;
    for (const { source, metadata } of await this.ownLayers(built)) {
      const { name, namespace } = metadata;
      if (field.key === 'replicas' && COUNTED_KINDS.includes(kind))
        yield attempt(source, {
          ...source.value,
          replicas: [...listOf(source.value.replicas), { name, count: value }],
        });
      const patch = withSettings(
        inNamespace({ apiVersion, kind, metadata: { name } }, namespace),
        settings,
      );
      yield await this.withFile(
        source,
        'patches',
        `${name}-${lodash.kebabCase(field.key)}`,
        patch,
      );
    }
  }

  private async *additions(
    anchor: Built,
    create: (name: string) => Manifest,
  ): AsyncIterable<Attempt> {
    for (const { source, metadata } of await this.ownLayers(anchor)) {
      const manifest = inNamespace(
        create(metadata.name),
        source.value.namespace ? undefined : metadata.namespace,
      );
      yield await this.withFile(
        source,
        'resources',
        `${manifest.metadata.name}-${manifest.kind.toLowerCase()}`,
        manifest,
      );
    }
  }

  private async withFile(
    source: Source<Kustomization>,
    list: 'patches' | 'resources',
    stem: string,
    manifest: Manifest,
  ): Promise<Attempt> {
    const path = join(
      dirname(source.path),
      `${stem.replace(/[^\w.-]/g, '-')}.yaml`,
    );
    if (this.checkout.has(path))
      throw new NoPlan(
        `The fix needs a new file, but ${path} is there already.`,
      );
    const newline = (await this.checkout.text(source.path)).includes('\r\n')
      ? '\r\n'
      : '\n';
    const entry =
      list === 'patches' ? { path: basename(path) } : basename(path);
    return attempt(
      source,
      {
        ...source.value,
        [list]: [...listOf<unknown>(source.value[list]), entry],
      },
      { [path]: toYaml(manifest).replaceAll('\n', newline) },
    );
  }

  private async ownLayers({ layers }: Built): Promise<Built['layers']> {
    const editable = await Promise.all(
      layers.map(({ source }) => this.mayEdit(source)),
    );
    return layers.filter(
      ({ source }, index) =>
        editable[index] && source.value.kind !== 'Component',
    );
  }

  private async mayEdit({ path }: Source): Promise<boolean> {
    return this.isOwn(path) && !(await isGenerated(this.checkout, path));
  }
}
