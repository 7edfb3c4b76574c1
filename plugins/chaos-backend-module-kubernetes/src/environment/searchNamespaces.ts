/** What can be found in any namespace. If that is nothing, a namespace that failed throws, since it may hold something. */
export async function searchNamespaces<T>(
  namespaces: string[],
  search: (namespace: string) => Promise<T[]>,
): Promise<T[]> {
  const searches = namespaces.map(search);
  const found = (await Promise.allSettled(searches)).flatMap(result =>
    result.status === 'fulfilled' ? result.value : [],
  );
  if (found.length === 0) await Promise.all(searches);
  return found;
}
