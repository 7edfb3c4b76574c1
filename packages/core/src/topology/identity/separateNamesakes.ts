import { joinAddresses } from './joinAddresses';
import { Sighted } from './sightedIn';

const differ = (a?: string, b?: string): boolean => Boolean(a && b && a !== b);

type Marks = Pick<
  Sighted,
  'namespace' | 'kubernetesNamespace' | 'environment' | 'address'
>;

function areNamesakes(a: Marks, b: Marks): boolean {
  if (a.namespace && b.namespace) return a.namespace !== b.namespace;
  // Each environment may give the same service a Kubernetes namespace of its own.
  if (differ(a.kubernetesNamespace, b.kubernetesNamespace))
    return !differ(a.environment, b.environment);
  return differ(a.address, b.address);
}

/**
 * Sorts the sightings of one name into services. Where there are several, each is under the suffix
 * that tells it apart, such as `.billing` or `@10.0.0.7`. Those that nothing places are under none.
 */
export function separateNamesakes(
  group: Sighted[],
  originalOf: (namespace?: string) => string,
): Map<string, Sighted[]> {
  const lowestOf = joinAddresses(group);
  const marks = group.map(
    (each): Marks => ({
      environment: each.environment,
      address: lowestOf.get(each.address ?? ''),
      namespace: originalOf(each.namespace),
      kubernetesNamespace: originalOf(each.kubernetesNamespace),
    }),
  );
  // Thousands of pods' names may lead to one service.
  const distinct = [
    ...new Map(marks.map(each => [JSON.stringify(each), each])).values(),
  ];
  if (!distinct.some(a => distinct.some(b => areNamesakes(a, b))))
    return new Map([['', group]]);
  const stated = new Map(
    marks
      .filter(each => each.namespace && each.kubernetesNamespace)
      .map(each => [each.kubernetesNamespace, each.namespace]),
  );
  return Map.groupBy(group, (_, index) => {
    const { namespace, kubernetesNamespace, address } = marks[index];
    const place =
      namespace || stated.get(kubernetesNamespace) || kubernetesNamespace;
    if (place) return `.${place}`;
    return address ? `@${address}` : '';
  });
}
