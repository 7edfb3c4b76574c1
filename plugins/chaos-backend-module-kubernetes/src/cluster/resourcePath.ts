/** The path of a namespaced collection, or of an object or subresource in it. */
export function resourcePath(
  apiVersion: string,
  namespace: string,
  ...parts: string[]
): string {
  const root = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
  return `${root}/namespaces/${[namespace, ...parts]
    .map(encodeURIComponent)
    .join('/')}`;
}
