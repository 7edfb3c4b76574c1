import { checkShape, parseYaml, readTextFile } from '@faultline/connectors';
import { existsSync } from 'node:fs';
import { z } from 'zod';
import { Terminal } from '../Terminal';

const USUAL_FILE = 'chaosrank.yaml';

/** A number, quoted or not. An empty value is not set. */
function setting(rule: z.ZodNumber): z.ZodType<number | undefined> {
  return z.preprocess(
    value =>
      typeof value === 'string' && value.trim()
        ? Number(value)
        : value ?? undefined,
    rule.optional(),
  );
}

const share = z.number().min(0).max(1);
const SECTIONS = {
  weights: { blast_radius: setting(share), fragility: setting(share) },
  fragility: {
    decay_lambda: setting(z.number().positive()),
    burst_window_minutes: setting(z.number().min(0)),
  },
  graph: {
    min_call_frequency: setting(z.int().min(0)),
    async_weight_factor: setting(share.gt(0)),
  },
  output: { top_n: setting(z.int().min(0)) },
};

const settingsSchema = z.object({
  weights: z.object(SECTIONS.weights).partial().nullish(),
  fragility: z.object(SECTIONS.fragility).partial().nullish(),
  graph: z.object(SECTIONS.graph).partial().nullish(),
  output: z.object(SECTIONS.output).partial().nullish(),
  aliases: z.record(z.string(), z.string()).nullish(),
});

export type SettingsFile = z.infer<typeof settingsSchema>;

function unknownKeys(document: object): string[] {
  return Object.entries(document).flatMap(([section, values]) => {
    if (section === 'aliases') return [];
    if (!Object.hasOwn(SECTIONS, section)) return [section];
    return Object.keys(values ?? {})
      .filter(key => !(key in SECTIONS[section as keyof typeof SECTIONS]))
      .map(key => `${section}.${key}`);
  });
}

/** ChaosRank's configuration file: the one named, or else the one in the working directory. */
export async function readSettingsFile(
  named: string | undefined,
  terminal: Terminal,
): Promise<SettingsFile> {
  if (!named && !existsSync(USUAL_FILE)) return {};
  const path = named ?? USUAL_FILE;
  if (!named) terminal.progress(`Using the settings in ${path}.`);
  const [document = {}] = parseYaml(path, await readTextFile(path));
  const settings = checkShape(path, settingsSchema, document);
  if (Object.keys(settings).length === 0 && named)
    terminal.warn([`${path} holds no settings, so the defaults apply.`]);
  const ignored = unknownKeys(document as object).join(', ');
  if (ignored)
    terminal.warn([`${path} has settings with no effect: ${ignored}.`]);
  return settings;
}
