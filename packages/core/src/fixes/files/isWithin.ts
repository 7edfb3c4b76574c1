/** The root, `.`, holds every path. */
export function isWithin(folder: string, path: string): boolean {
  return folder === '.' || `${path}/`.startsWith(`${folder}/`);
}
