import { formatCount } from './numbers';

/** `pod-kill` as "Pod kill". */
export function toLabel(id: string): string {
  const words = id
    .replaceAll('-', ' ')
    .replace(/\b(cpu|dns|http|llm)\b/g, word =>
      word.toLocaleUpperCase('en-US'),
    );
  return words.charAt(0).toLocaleUpperCase('en-US') + words.slice(1);
}

/** `group:default/payments` as "payments". Other namespaces stay. */
export function shortName(entityRef: string): string {
  return entityRef.replace(/^[^:/]+:/, '').replace(/^default\//, '');
}

export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}
