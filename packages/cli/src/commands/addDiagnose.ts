import { readCaseFolder } from '@faultline/connectors';
import {
  diagnose,
  observe,
  oneSidedSeries,
  partialSeries,
  plain,
  readAbsences,
  suspectsOf,
} from '@faultline/core';
import { Suspect } from '@faultline/plugin-chaos-common';
import { Command } from 'commander';
import { basename, resolve } from 'node:path';
import { outputOption } from '../inputs/flags';
import { formatTable } from '../output/tables';
import { EXIT, Terminal } from '../Terminal';

const SHOWN_SUSPECTS = 5;

interface FolderDiagnosis {
  case: string;
  folder: string;
  /** Epoch seconds, as `injectTime` is. */
  detectedAt: number | null;
  ranking: Suspect[];
  /** What could not be read or compared. */
  warnings: string[];
}

async function diagnoseFolder(folder: string): Promise<FolderDiagnosis> {
  const recorded = await readCaseFolder(folder);
  const telemetry = readAbsences(recorded.telemetry);
  const { detectedAt, changeAt, ranked } = diagnose(
    observe(telemetry),
    recorded.injectedAt,
  );
  const oneSided =
    changeAt === null ? [] : oneSidedSeries(telemetry.metrics, changeAt);
  const ranking = suspectsOf(ranked);
  const isAllClear =
    oneSided.length === 0 && !ranking.some(({ score }) => score > 0);
  const unread = isAllClear ? partialSeries(telemetry.metrics) : oneSided;
  return {
    case: basename(resolve(folder)),
    folder,
    detectedAt,
    ranking,
    warnings: [
      ...recorded.warnings,
      ...unread.map(each => `${folder}: ${each}`),
    ],
  };
}

function formatText({
  folder,
  detectedAt,
  ranking,
  warnings,
}: FolderDiagnosis): string {
  const heading = `${plain(folder)}: ${
    detectedAt === null
      ? 'no change was detected'
      : `detected at ${new Date(detectedAt * 1000).toISOString()}`
  }.`;
  const rows = ranking
    .filter(({ score }) => score > 0)
    .slice(0, SHOWN_SUSPECTS)
    .map(({ service, score, evidence }) => [
      service,
      score.toFixed(2),
      evidence[0].message,
    ]);
  const verdict =
    warnings.length > 0
      ? 'What could be compared points to no service, but see the warnings.'
      : 'Nothing speaks against any service.';
  return rows.length === 0
    ? `${heading} ${verdict}`
    : `${heading}\n${formatTable([
        ['Service', 'Score', 'Evidence'],
        ...rows,
      ])}\n\n`;
}

export function addDiagnose(program: Command, terminal: Terminal): void {
  program
    .command('diagnose <folder...>')
    .description(
      'find the failure in exported telemetry, and rank its likely origins',
    )
    .addOption(outputOption('text', 'json'))
    .action(async (folders: string[], { output }: { output: string }) => {
      for (const folder of folders) {
        try {
          const result = await diagnoseFolder(folder);
          terminal.warn(result.warnings);
          terminal.result(
            output === 'json' ? JSON.stringify(result) : formatText(result),
          );
        } catch (error) {
          // One unreadable folder does not cost the results of the others.
          terminal.progress(`error: ${(error as Error).message}`);
          terminal.exitCode = EXIT.badInput;
        }
      }
    });
}
