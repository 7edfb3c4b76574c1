import { Command, InvalidArgumentError } from 'commander';
import { init, InitFlags } from '../init/init';
import { repeated } from '../inputs/flags';
import { Terminal } from '../Terminal';

function entityRef(pattern: RegExp, example: string): (text: string) => string {
  return text => {
    if (pattern.test(text.trim())) return text.trim();
    throw new InvalidArgumentError(`It must be such as ${example}.`);
  };
}

export function addInit(program: Command, terminal: Terminal): void {
  program
    .command('init')
    .description(
      'install or upgrade Faultline in a Backstage app, and set up a test cluster for it',
    )
    .argument('[folder]', "the app's root", '.')
    .option('--kubeconfig <file>', 'set up the cluster of this file')
    .option('--context <name>', 'set up the cluster of this context')
    .option(
      '--namespace <name>',
      'a namespace that may be drilled; repeatable',
      repeated,
    )
    .option(
      '--environment <name>',
      "the environment's name; the context's by default",
    )
    .option(
      '--owner <group>',
      'the owner of workloads for which the cluster names none',
      entityRef(/^(\w+:)?([\w.-]+\/)?[\w.-]+$/, 'my-team'),
    )
    .option(
      '--administrator <ref>',
      'who may drill every service; the guest by default, where there is one',
      entityRef(
        /^(user|group):[\w.-]+\/[\w.-]+$/i,
        'user:default/NAME or group:default/platform',
      ),
    )
    .option(
      '--packages <folder>',
      "the packed plugins, in place of this command's own",
    )
    .option('-y, --yes', 'make the changes without asking')
    .option('--dry-run', 'show the changes, and make none')
    .action(async (folder: string, flags: InitFlags) => {
      await init(folder, flags, terminal);
    });
}
