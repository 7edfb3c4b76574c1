import { describeFix, markdownText, plain, plainLines } from '@faultline/core';
import { Finding } from '@faultline/plugin-chaos-common';
import { chaosTabPath, reportPath } from '../notifications/paths';

const MAX_TITLE = 200;
const MAX_LINES = 30;
const MAX_LINE = 800;
/** Where a mention, a reference to an issue or an address begins. GitLab finds them even in code. */
const TRIGGERS =
  /@|[#!$%&](?=\d)|:(?=\/\/)|www(?=\.)|\b([Gg][Hh]|[A-Z][A-Z\d_]+)-(?=\d)/g;

/** Looks the same, but notifies nobody and closes nothing: an invisible joiner breaks up each trigger. */
function inert(value: string, limit = MAX_LINE): string {
  return plain(value)
    .replace(TRIGGERS, '$&\u2060')
    .slice(0, limit)
    .toWellFormed();
}

const text = (value: string): string => markdownText(inert(value));

function list(title: string, lines: string[]): string[] {
  const items = lines.slice(0, MAX_LINES).map(line => `- ${text(line)}`);
  return items.length > 0 ? [`## ${title}`, items.join('\n')] : [];
}

function code(title: string, language: string, content?: string): string[] {
  if (!content) return [];
  const runs = content.match(/`+/g) ?? [];
  const fence = '`'.repeat(Math.max(2, ...runs.map(run => run.length)) + 1);
  return [
    `## ${title}`,
    `${fence}${language}\n${plainLines(content).trimEnd()}\n${fence}`,
  ];
}

export function titleOf({ fix, title }: Finding): string {
  return fix ? describeFix(fix) : title;
}

function replayOf(
  { replay, drill }: Finding,
  portal: string,
): string | undefined {
  if (replay || !drill) return replay;
  const flags = `--file drill-${drill.id.slice(0, 8)}.yaml --portal ${portal}`;
  return `faultline drill export ${drill.id} ${flags}\nfaultline drill run ${flags} --wait`;
}

/** The words of a finding's pull request or, without a fix, of its issue. `others` have the same fix. */
export function describeRequest(
  finding: Finding,
  others: Finding[],
  urls: { app: string; backend: string },
): { title: string; body: string } {
  const { fix, entityRef, environment, remedy, yaml } = finding;
  const evidenceOf = ({ title, evidence, drill }: Finding): string[] => [
    ...list(text(title), evidence),
    ...(drill
      ? [
          `Report: [${text(drill.title)}](${urls.app}${reportPath({
            entityRef,
            id: drill.id,
          })})`,
        ]
      : []),
  ];
  const body = [
    `Faultline found this on [${text(finding.service)}](${
      urls.app
    }${chaosTabPath(entityRef)}) in ${text(environment)}.`,
    ...[finding, ...others].flatMap(evidenceOf),
    ...(fix
      ? []
      : [
          ...list('Remedy', remedy),
          ...code('Proposed rule', 'yaml', yaml),
          ...code('Replay', 'sh', replayOf(finding, urls.backend)),
        ]),
  ];
  return {
    title: inert(titleOf(finding), MAX_TITLE),
    body: body.join('\n\n'),
  };
}
