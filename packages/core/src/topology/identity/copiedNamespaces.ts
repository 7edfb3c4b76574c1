import { entryOf } from '../../math/numbers';
import { normaliseName } from '../normaliseName';
import { withoutEnvironment } from './namespaces';
import { Sighted } from './sightedIn';

/** Two teams may well each have an `api` and a `worker`. */
const TELLING_NAMES = 3;

/**
 * Gives one name to the Kubernetes namespaces that hold copies of one system, as a test cluster often
 * has. A copy shares most of its traced services with another: many, or only such as `isUnique`.
 */
export function copiedNamespaces(
  all: Sighted[],
  isUnique: (name: string) => boolean,
): (namespace?: string) => string {
  const namesIn = new Map<string, Set<string>>();
  for (const { name, type, kubernetesNamespace } of all) {
    const namespace = withoutEnvironment(kubernetesNamespace);
    if (namespace && !type)
      entryOf(namesIn, namespace, () => new Set()).add(normaliseName(name));
  }
  const originalOf = new Map<string, string>();
  const originalsWith = new Map<string, string[]>();
  const largestFirst = [...namesIn].sort(
    ([a, ofA], [b, ofB]) => ofB.size - ofA.size || (a < b ? -1 : 1),
  );
  for (const [namespace, names] of largestFirst) {
    const shared = new Map<string, string[]>();
    for (const name of names) {
      for (const other of originalsWith.get(name) ?? [])
        entryOf(shared, other, () => []).push(name);
    }
    const [original] =
      [...shared].find(
        ([, common]) =>
          common.length > names.size / 2 &&
          (common.length >= TELLING_NAMES || common.every(isUnique)),
      ) ?? [];
    if (original) originalOf.set(namespace, original);
    else
      for (const name of names)
        entryOf(originalsWith, name, () => []).push(namespace);
  }
  return namespace => {
    const plain = withoutEnvironment(namespace);
    return originalOf.get(plain) ?? plain;
  };
}
