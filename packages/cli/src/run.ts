import { Command, CommanderError } from 'commander';
import { addConvert } from './commands/addConvert';
import { addDiagnose } from './commands/addDiagnose';
import { addDrill } from './commands/addDrill';
import { addGate } from './commands/addGate';
import { addGenerate } from './commands/addGenerate';
import { addGraph } from './commands/addGraph';
import { addIncidents } from './commands/addIncidents';
import { addInit } from './commands/addInit';
import { addProxy } from './commands/addProxy';
import { addRank } from './commands/addRank';
import { addRequests } from './commands/addRequests';
import { addSweep } from './commands/addSweep';
import { addWorkload } from './commands/addWorkload';
import { EXIT, Streams, Terminal } from './Terminal';

const COMMANDS = [
  addInit,
  addRank,
  addGraph,
  addGenerate,
  addWorkload,
  addRequests,
  addConvert,
  addIncidents,
  addDiagnose,
  addDrill,
  addSweep,
  addProxy,
  addGate,
];

/** Runs one command, and returns its exit status. */
export async function run(args: string[], streams: Streams): Promise<number> {
  const terminal = new Terminal(streams);
  const program = new Command('faultline')
    .description(
      'Ranks services by the risk of their failure, and drills them.',
    )
    .configureOutput({ writeOut: streams.out, writeErr: streams.err })
    .showHelpAfterError('Add --help to see the options.')
    .exitOverride();
  for (const add of COMMANDS) add(program, terminal);
  try {
    await program.parseAsync(args, { from: 'user' });
    return terminal.exitCode;
  } catch (error) {
    if (error instanceof CommanderError)
      return error.exitCode === 0 ? EXIT.success : EXIT.badInput;
    terminal.progress(`error: ${(error as Error).message}`);
    return EXIT.badInput;
  }
}
