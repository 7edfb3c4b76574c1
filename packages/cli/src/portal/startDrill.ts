import { InputError } from '@backstage/errors';
import { readTextFile } from '@faultline/connectors';
import { locateProblem, YamlFile } from '@faultline/core';
import {
  DrillReport,
  experimentFileSchema,
  FaultType,
} from '@faultline/plugin-chaos-common';
import { randomUUID } from 'node:crypto';
import { PortalClient } from './PortalClient';

export interface StartFlags {
  file?: string;
  fault?: FaultType;
  dependency?: string;
  environment?: string;
  delay?: number;
  duration?: number;
  route?: string[];
  rate?: number;
  reason?: string;
  revision?: string;
  idempotencyKey?: string;
}

/** The fields that each flag sets, as a refusal starts with them. */
const FIELDS = {
  delay: /^(Step \d+: )?fault\.(latencyMs|delayMs):/,
  duration: /^fault\.durationSeconds:/,
  rate: /^workload\.rps:/,
  route: /^workload\.requests\b/,
  environment: /^(blastRadius\.)?environment:/,
};

/** Starts a file's experiment or an entity's offered one. A refusal names the flag or the line that caused it. */
export async function startDrill(
  portal: PortalClient,
  entityRef: string | undefined,
  flags: StartFlags,
): Promise<DrillReport> {
  const { fault: faultType, dependency, environment, revision, reason } = flags;
  const start = { faultType, dependency, environment, revision, reason };
  const once = { 'idempotency-key': flags.idempotencyKey ?? randomUUID() };
  const overrides = {
    delayMs: flags.delay,
    durationSeconds: flags.duration,
    rps: flags.rate,
    routes: flags.route,
  };
  if (flags.file === undefined) {
    if (!entityRef)
      throw new InputError('Name a service, or an experiment with --file.');
    if (!Object.values(overrides).some(Boolean))
      return portal.call('startDrill', { entityRef, ...start }, once);
  }
  const file =
    flags.file === undefined
      ? undefined
      : new YamlFile(
          flags.file,
          await readTextFile(flags.file),
          experimentFileSchema,
        );
  try {
    return await portal.call(
      'startFromFile',
      { entityRef, ...start, file: file?.value, overrides },
      once,
    );
  } catch (error) {
    const { message } = error as Error;
    if (!(error instanceof InputError) || message.startsWith('--')) throw error;
    const [flag] =
      Object.entries(FIELDS).find(
        ([name, field]) =>
          flags[name as keyof typeof FIELDS] && field.test(message),
      ) ?? [];
    if (flag) throw new InputError(`--${flag}: ${message}`);
    throw file ? new InputError(locateProblem(file, message)) : error;
  }
}
