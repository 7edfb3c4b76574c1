import { ConfigReader } from '@backstage/config';
import { InputError } from '@backstage/errors';
import {
  formatIncidentCsv,
  incidentRow,
  incidentSourceProviders,
  parsePairs,
} from '@faultline/connectors';
import { counted } from '@faultline/core';
import { Command, Option } from 'commander';
import { durationMs, repeated, severityOption } from '../inputs/flags';
import { addDeliveryFlags, deliver, DeliveryFlags } from '../output/deliver';
import { Terminal } from '../Terminal';

const TIME_LIMIT_MS = 30 * 60_000;
const TOKEN_VARIABLE = 'FAULTLINE_INCIDENTS_TOKEN';

/** The flags without which each system cannot be asked. */
const NEEDS: Record<string, ('url' | 'token' | 'cloud-id')[]> = {
  pagerduty: ['token'],
  opsgenie: ['token'],
  'jira-service-management': ['cloud-id', 'token'],
  compass: ['cloud-id', 'token'],
  'grafana-oncall': ['url', 'token'],
  'grafana-irm': ['url', 'token'],
  alertmanager: ['url'],
};

interface IncidentFlags extends DeliveryFlags {
  from: string;
  url?: string;
  token?: string;
  user?: string;
  cloudId?: string;
  serviceLabel?: string[];
  severity?: string[];
  window: number;
}

async function exportIncidents(
  flags: IncidentFlags,
  terminal: Terminal,
): Promise<void> {
  const {
    from,
    url,
    user,
    cloudId,
    token = terminal.streams.env[TOKEN_VARIABLE],
  } = flags;
  const missing = NEEDS[from].find(
    flag => !{ url, token, 'cloud-id': cloudId }[flag],
  );
  if (missing) throw new InputError(`--from ${from} needs --${missing}.`);
  const config = {
    url,
    cloudId,
    ...(user ? { basicAuth: { username: user, password: token } } : { token }),
    mapping: {
      serviceLabels: flags.serviceLabel,
      severities: parsePairs(flags.severity ?? []),
    },
  };
  const say = (message: string): void => terminal.progress(message);
  const logger = {
    error: say,
    warn: say,
    info: say,
    debug() {},
    child: () => logger,
  };
  const { incidents, warnings } = await incidentSourceProviders
    .find(({ type }) => type === from)!
    .create({
      name: from,
      config: new ConfigReader(config, 'flags'),
      logger,
    })
    .read(
      { since: new Date(Date.now() - flags.window), services: [] },
      AbortSignal.timeout(TIME_LIMIT_MS),
    );
  terminal.warn(warnings);
  const json = incidents.map(incidentRow);
  const summary = counted(incidents.length, 'incident');
  await deliver(
    { json, text: formatIncidentCsv(incidents), summary },
    flags,
    terminal,
  );
}

export function addIncidents(program: Command, terminal: Terminal): void {
  addDeliveryFlags(program.command('incidents'))
    .description('export incidents as the CSV that "rank" reads')
    .addOption(
      new Option('--from <system>', 'the incident system')
        .choices(Object.keys(NEEDS))
        .makeOptionMandatory(),
    )
    .option('--url <url>', "its API's address")
    .option(
      '--token <token>',
      `its token; ${TOKEN_VARIABLE} keeps it out of the process list`,
    )
    .option(
      '--user <email>',
      "the token's account, for Jira Service Management and Compass",
    )
    .option('--cloud-id <id>', "their site's id")
    .option(
      '--service-label <label>',
      'a label that names the service, in place of the usual ones',
      repeated,
    )
    .addOption(severityOption())
    .addOption(
      new Option('-w, --window <period>', 'how far back')
        .argParser(durationMs)
        .default(durationMs('30d'), '30d'),
    )
    .action((flags: IncidentFlags) => exportIncidents(flags, terminal));
}
