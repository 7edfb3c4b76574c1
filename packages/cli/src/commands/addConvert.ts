import {
  pairAsyncFacts,
  PublishMeaning,
  readAsyncFiles,
} from '@faultline/connectors';
import { counted } from '@faultline/core';
import { Command, Option } from 'commander';
import { stringify } from 'yaml';
import { publishOption, repeated } from '../inputs/flags';
import { addDeliveryFlags, deliver, DeliveryFlags } from '../output/deliver';
import { Terminal } from '../Terminal';

interface ConvertFlags extends DeliveryFlags {
  input: string[];
  asyncapiPublish?: PublishMeaning;
}

export function addConvert(program: Command, terminal: Terminal): void {
  addDeliveryFlags(program.command('convert'))
    .description(
      'turn AsyncAPI documents or a Kafka topic export into async-deps.yaml',
    )
    .addOption(
      new Option(
        '--from <format>',
        'accepted for ChaosRank; the format is detected',
      ).choices(['asyncapi', 'kafka']),
    )
    .requiredOption('-i, --input <path>', 'a file or folder', repeated)
    .addOption(publishOption())
    .action(async (flags: ConvertFlags) => {
      const { dependencies, warnings } = pairAsyncFacts([
        await readAsyncFiles(flags.input, { publish: flags.asyncapiPublish }),
      ]);
      terminal.warn(warnings);
      const json = { dependencies };
      const text = stringify(json, { version: '1.1' });
      const summary = counted(dependencies.length, 'async edge');
      await deliver({ json, text, summary }, flags, terminal);
    });
}
