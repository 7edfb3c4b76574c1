import { IncidentSeverity } from '@faultline/plugin-chaos-common';

const SEVERITY_WORDS: Record<IncidentSeverity, RegExp> = {
  critical:
    /^(critical|crit|fatal|blocker|emergency|disaster|page|(p|s|sev)?[01])$/,
  high: /^(high|major|error|urgent|(p|s|sev)?2)$/,
  medium: /^(medium|med|moderate|warning|warn|average|(p|s|sev)?3)$/,
  low: /^(low|minor|info|informational|none|trivial|unknown|(p|s|sev)?[45])$/,
};

export const SEVERITIES = Object.keys(SEVERITY_WORDS) as IncidentSeverity[];

/** The severity that a common word, such as `P1`, `SEV-2` or `warning`, stands for. */
export function severityOf(word: string): IncidentSeverity | undefined {
  const plain = word.toLowerCase().replace(/[\s._-]/g, '');
  return SEVERITIES.find(severity => SEVERITY_WORDS[severity].test(plain));
}

const TYPE_WORDS: [string, RegExp][] = [
  ['timeout', /time[sd]?[ _-]?out|deadline/i],
  ['latency', /latenc|slow|p9\d|response[ _-]?time|duration/i],
  ['error', /error|5xx|\b50\d\b|fail|exception/i],
];

/** The kind of failure that an alert's title speaks of. */
export function typeOf(title: string): string {
  return TYPE_WORDS.find(([, words]) => words.test(title))?.[0] ?? 'other';
}
