import { Manifest } from '../Change';
import { Checkout, Edits } from '../files/Checkout';
import { NoPlan } from '../files/NoPlan';
import { Source } from '../files/Source';

/** A place that defines the workload: a manifest, an overlay or a chart. */
export interface Site {
  path: string;
  /** Whether it names the workload's namespace. */
  isInNamespace: boolean;
  edit(): Promise<Edits>;
}

/** What is left to be filled in, such as `${NAMESPACE}`, may be any. */
export function mayBeIn({ metadata }: Manifest, namespace: string): boolean {
  return (
    metadata.namespace === namespace ||
    !/^[a-z0-9-]+$/.test(metadata.namespace ?? '')
  );
}

export async function isGenerated(
  checkout: Checkout,
  path: string,
): Promise<boolean> {
  const [header] = /^(\s*(#.*|---))*/.exec(await checkout.text(path))!;
  return /do not (\w+ )?(edit|modify)|auto-?generated|@generated|^# Source: .+\/templates\//im.test(
    header,
  );
}

export function written(
  { path, write }: Pick<Source, 'path' | 'write'>,
  value: unknown,
): Edits {
  const text = write(value);
  if (!text)
    throw new NoPlan(
      `${path} cannot be changed in this place alone, for example because a YAML anchor shares the value.`,
    );
  return { [path]: text };
}
