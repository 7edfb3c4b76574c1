import { IncidentSeverity } from '@faultline/plugin-chaos-common';

const SEVERITY_WORDS: Record<IncidentSeverity, RegExp> = {
  critical:
    /^(critical|crit|highest|veryhigh|fatal|blocker|emergency|disaster|catastrophic|page|[01])$/,
  high: /^(high|major|severe|error|urgent|2)$/,
  medium: /^(medium|med|moderate|normal|warning|warn|average|3)$/,
  low: /^(low|lowest|verylow|planning|minor|info|informational|none|trivial|unknown|[45])$/,
};

export const SEVERITIES = Object.keys(SEVERITY_WORDS) as IncidentSeverity[];

const LEVEL =
  /(?<![a-z\d])(?:(?:severity|sev|priority|prio|level|[ps])[\s._-]*)?([0-5])(?![a-z\d])/;

function severityNamed(text: string): IncidentSeverity | undefined {
  const word = text.replace(/severity|priority|[^\p{L}\d]/gu, '');
  return SEVERITIES.find(severity => SEVERITY_WORDS[severity].test(word));
}

/** The severity that a text such as `warning`, `SEV-2` or `1 - Critical` stands for. Its word counts before its number. */
function severityOf(text: string): IncidentSeverity | undefined {
  const lower = text.toLowerCase();
  return (
    severityNamed(lower.replace(LEVEL, '')) ??
    severityNamed(LEVEL.exec(lower)?.[1] ?? '')
  );
}

/** The first of the texts that is understood, by the user's own words in lower case or by ours, and any that came before it. */
export function firstSeverity(
  texts: string[],
  ownWords: Map<string, IncidentSeverity>,
): { severity?: IncidentSeverity; unknownWord?: string } {
  let unknownWord: string | undefined;
  for (const text of texts) {
    const severity = ownWords.get(text.toLowerCase()) ?? severityOf(text);
    if (severity) return { severity, unknownWord };
    unknownWord ??= text;
  }
  return { unknownWord };
}

/** Marks an alert that one of our drills raised. */
export const DRILL_MARK = /faultline[ _/-]drill/i;

/** `service:cart` is the label `service`. A tag without a value has the value `true`, and a label with several has a line for each. */
export function labelsOfTags(tags: string[]): Record<string, string> {
  const labels = new Map<string, string>();
  for (const tag of tags) {
    const [, name = tag, value = 'true'] =
      /^(.+?)\s*[:=]\s*(.+)$/.exec(tag) ?? [];
    labels.set(
      name,
      labels.has(name) ? `${labels.get(name)}\n${value}` : value,
    );
  }
  return Object.fromEntries(labels);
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
