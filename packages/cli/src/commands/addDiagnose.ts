import { readCaseFolder } from '@faultline/connectors';
import { diagnose, observe, suspectsOf } from '@faultline/core';
import { Suspect } from '@faultline/plugin-chaos-common';
import { Command } from 'commander';
import { basename, resolve } from 'node:path';
import { outputOption } from '../inputs/flags';
import { formatTable } from '../output/tables';
import { EXIT, plain, Terminal } from '../Terminal';

const SHOWN_SUSPECTS = 5;

interface FolderDiagnosis {
  case: string;
  folder: string;
  /** Epoch seconds, as `injectTime` is. */
  detectedAt: number | null;
  ranking: Suspect[];
}

async function diagnoseFolder(folder: string): Promise<FolderDiagnosis> {
  const { telemetry, injectedAt } = await readCaseFolder(folder);
  const observations = observe(telemetry);
  const { detectedAt, ranked } = diagnose(observations, injectedAt);
  return {
    case: basename(resolve(folder)),
    folder,
    detectedAt,
    ranking: suspectsOf(ranked),
  };
}

function formatText({ folder, detectedAt, ranking }: FolderDiagnosis): string {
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
  return rows.length === 0
    ? `${heading} Nothing speaks against any service.`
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
