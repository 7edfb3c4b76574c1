import {
  RUNTIME_PATTERN,
  MetricSample,
  START_TIME,
} from '../../signals/discovery/MetricSample';

/** A page of metrics, without those of the runtime. */
export interface Page {
  series: MetricSample[];
  /** The series that its `# TYPE` lines promise, which a new process may not have yet. */
  announced: string[];
  gauges: Set<string>;
  /** Epoch milliseconds, by the service's clock. */
  startedAt?: number;
}

const NAME = /^[a-zA-Z_:][\w:]*(?=[{\s])/;
const TYPE = /^# TYPE (\S+) (\w+)/;
const LINE = /^[\w:]+\s*(?:\{((?:[^"}]|"(?:[^"\\]|\\.)*")*)\})?\s*(\S+)/;
const LABEL = /(\w+)\s*=\s*"((?:[^"\\]|\\.)*)"/g;
const VALUE = /^[-+]?([\d.]+(e[-+]?\d+)?|nan|inf(inity)?)$/i;
const MAX_LINE_LENGTH = 16_384;
const SKIPPED = new RegExp(
  `^(?!${START_TIME}$)(${RUNTIME_PATTERN}|.*_created)$`,
);
const SUFFIXES: Record<string, string[] | undefined> = {
  counter: [''],
  histogram: ['_count', '_sum', '_bucket'],
  summary: ['_count', '_sum'],
};

/** Reads Prometheus's text format or OpenMetrics. Undefined if the text is something else, is empty, or is cut off in a line. */
export function parseExposition(text: string): Page | undefined {
  const page: Page = { series: [], announced: [], gauges: new Set() };
  let isExposition = false;
  for (const untrimmed of text.split('\n')) {
    const line = untrimmed.trimStart();
    const [, family, type] = TYPE.exec(line) ?? [];
    isExposition ||= !!family;
    if (type === 'gauge') page.gauges.add(family);
    else if (family && !SKIPPED.test(family))
      page.announced.push(...(SUFFIXES[type] ?? []).map(end => family + end));
    const name = NAME.exec(line)?.[0];
    if (!name || (isExposition && SKIPPED.test(name))) continue;
    const [, labelText = '', figure = ''] =
      LINE.exec(line.slice(0, MAX_LINE_LENGTH)) ?? [];
    if (!VALUE.test(figure)) return undefined;
    isExposition = true;
    const value = Number.isFinite(Number(figure)) ? Number(figure) : NaN;
    const labels = [...labelText.matchAll(LABEL)].map(([, label, quoted]) => [
      label,
      quoted.replace(/\\([\\"])/g, '$1'),
    ]);
    if (name === START_TIME) page.startedAt = value * 1000 || undefined;
    else page.series.push({ name, labels: Object.fromEntries(labels), value });
  }
  return isExposition ? page : undefined;
}
