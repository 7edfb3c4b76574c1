export function isWrite({ method }: { method: string }): boolean {
  return method !== 'GET' && method !== 'HEAD';
}
