import { Labels } from '../traffic/RequestMetric';

export interface Series {
  name: string;
  labels: Labels;
  /** NaN where the page says NaN or an infinity. */
  value: number;
}

const NAME = /^[a-zA-Z_:][\w:]*(?=[{\s])/;
const LINE = /^[\w:]+\s*(?:\{((?:[^"}]|"(?:[^"\\]|\\.)*")*)\})?\s*(\S+)/;
const LABEL = /(\w+)\s*=\s*"((?:[^"\\]|\\.)*)"/g;
const VALUE = /^[-+]?([\d.]+(e[-+]?\d+)?|nan|inf(inity)?)$/i;
const MAX_LINE_LENGTH = 16_384;

/**
 * The wanted series of a page in Prometheus's text format or OpenMetrics, by their identity. Undefined
 * if the page is something else, is empty, or is cut off in a wanted line.
 */
export function parseExposition(
  page: string,
  wanted: Set<string>,
): Map<string, Series> | undefined {
  const found = new Map<string, Series>();
  let isExposition = false;
  for (const untrimmed of page.split('\n')) {
    const line = untrimmed.trimStart();
    isExposition ||= line.startsWith('# TYPE ');
    const name = NAME.exec(line)?.[0];
    if (!name || (isExposition && !wanted.has(name))) continue;
    const [, labelText = '', value = ''] =
      LINE.exec(line.slice(0, MAX_LINE_LENGTH)) ?? [];
    if (!VALUE.test(value)) return undefined;
    isExposition = true;
    if (!wanted.has(name)) continue;
    const labels = [...labelText.matchAll(LABEL)].map(pair => pair.slice(1));
    found.set(`${name}{${labelText}}`, {
      name,
      labels: Object.fromEntries(labels),
      value: Number.isFinite(Number(value)) ? Number(value) : NaN,
    });
  }
  return isExposition ? found : undefined;
}
