import { entryOf } from '../../math/numbers';
import { normaliseName } from '../normaliseName';
import { Sighted } from './sightedIn';

/** Unrelated servers each have a database of such a name. */
const USUAL_DATABASE =
  /^(postgres|mysql|app|db|database|default|main|master|admin|public|test)(-db)?$/;

function tiesOf({ name, isDatabaseName, callers = [] }: Sighted): string[] {
  return [
    ...(isDatabaseName && !USUAL_DATABASE.test(name) ? [name] : []),
    ...callers.map(each =>
      [normaliseName(each.name), each.namespace, each.kubernetesNamespace].join(
        '/',
      ),
    ),
  ];
}

/**
 * Gives each address of one name the lowest of its store. A cluster, a replica set and a restarted pod
 * have several, and show it by a shared caller or by the name of their database.
 */
export function joinAddresses(group: Sighted[]): Map<string, string> {
  const ties = new Map<string, string[]>();
  const tied = new Map<string, string[]>();
  for (const each of group) {
    if (!each.address) continue;
    const own = entryOf(ties, each.address, () => []);
    for (const tie of tiesOf(each)) {
      own.push(tie);
      entryOf(tied, tie, () => []).push(each.address);
    }
  }
  const lowestOf = new Map<string, string>();
  for (const lowest of [...ties.keys()].sort()) {
    if (lowestOf.has(lowest)) continue;
    const store = new Set([lowest]);
    for (const address of store) {
      lowestOf.set(address, lowest);
      for (const tie of ties.get(address)!) {
        tied.get(tie)?.forEach(other => store.add(other));
        tied.delete(tie);
      }
    }
  }
  return lowestOf;
}
