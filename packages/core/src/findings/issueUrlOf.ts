import { ANNOTATIONS, Finding } from '@faultline/plugin-chaos-common';

/** Trackers refuse addresses of more than about 8,000 characters. */
const MAX_ENCODED_BODY = 6000;
const SLUG = /^[\w.-]+(\/[\w.-]+)+$/;

/** A name from a trace can hold half a surrogate pair, which cannot be encoded as it is. */
const encoded = (text: string): string =>
  encodeURIComponent(text.toWellFormed());

function templateOf(annotations: Record<string, string>): string | undefined {
  const source = URL.parse(
    annotations['backstage.io/source-location']?.replace(/^url:/, '') ?? '',
  );
  const project = (slug = '', usual: string): string | undefined => {
    if (!SLUG.test(slug)) return undefined;
    // A self-hosted instance shows in where the entity's source is.
    return `${
      source?.pathname.startsWith(`/${slug}/`) ? source.origin : usual
    }/${slug}`;
  };
  const github = project(
    annotations['github.com/project-slug'],
    'https://github.com',
  );
  const gitlab = project(
    annotations['gitlab.com/project-slug'],
    'https://gitlab.com',
  );
  return (
    annotations[ANNOTATIONS.issueUrl] ??
    (github && `${github}/issues/new?title={title}&body={body}`) ??
    (gitlab &&
      `${gitlab}/-/issues/new?issue[title]={title}&issue[description]={body}`)
  );
}

/** Whole lines, as many as fit. */
function encodedBody(finding: Finding, link: string): string {
  const lines = [
    `Faultline found this on ${finding.entityRef} in ${finding.environment}: ${link}`,
    '\nRemedy:',
    ...finding.remedy.map(step => `- ${step}`),
    '\nEvidence:',
    ...finding.evidence.map(line => `- ${line}`),
    ...(finding.yaml ? [`\n\`\`\`yaml\n${finding.yaml}\n\`\`\``] : []),
  ].map(line => encoded(`${line}\n`));
  while (lines.join('').length > MAX_ENCODED_BODY) lines.pop();
  return lines.join('');
}

/** A link that opens a prefilled issue, if the entity names a tracker. `link` leads back to the portal. */
export function issueUrlOf(
  finding: Finding,
  annotations: Record<string, string>,
  link: string,
): string | undefined {
  const values: Record<string, string> = {
    '{title}': encoded(finding.title),
    '{body}': encodedBody(finding, link),
  };
  const url = URL.parse(
    templateOf(annotations)?.replace(
      /\{title\}|\{body\}/g,
      name => values[name],
    ) ?? '',
  );
  return url && /^https?:$/.test(url.protocol) ? url.href : undefined;
}
