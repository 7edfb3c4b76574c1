import { PUBLISH_MEANINGS } from '@faultline/connectors';
import {
  MAX_RPS,
  MAX_SEED,
  parseDuration,
} from '@faultline/plugin-chaos-common';
import { InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';

function parser<T>(schema: z.ZodType<T>, rule: string): (text: string) => T {
  return text => {
    const { data } = schema.safeParse(text.trim() || undefined);
    if (data === undefined)
      throw new InvalidArgumentError(`It must be ${rule}.`);
    return data;
  };
}

const number = z.coerce.number();
export const wholeNumber = parser(
  number.int().min(0),
  'a whole number, 0 or more',
);
export const seedNumber = parser(
  number.int().min(0).max(MAX_SEED),
  `a whole number from 0 to ${MAX_SEED}`,
);
export const faultSeconds = parser(
  number.int().min(1).max(3600),
  'a whole number from 1 to 3600',
);
export const rate = parser(
  z.preprocess(
    text => String(text).replace(/ ?(\/s|rps)$/i, ''),
    number.gt(0).max(MAX_RPS),
  ),
  `above 0, and at most ${MAX_RPS} requests a second`,
);
const timeIn = (unitMs: number): z.ZodType<number> =>
  z.string().transform(text => (parseDuration(text) ?? NaN) / unitMs);
export const delayMs = parser(
  timeIn(1).pipe(z.int().min(1).max(60_000)),
  'whole milliseconds from 1ms to 60s, with the unit, such as 500ms',
);
export const seconds = parser(
  timeIn(1000).pipe(z.int().min(1).max(3600)),
  'whole seconds from 1s to 1h, with the unit, such as 30s or 2m',
);
export const share = parser(number.min(0).max(1), 'from 0 to 1');
export const positiveShare = parser(
  number.gt(0).max(1),
  'above 0, and at most 1',
);

/** A time without a zone is in UTC, as in the incident files. */
export const instant = parser(
  z
    .union([z.iso.date(), z.iso.datetime({ offset: true, local: true })])
    .transform(text => new Date(/T[\d:.]+$/.test(text) ? `${text}Z` : text)),
  'an ISO time, such as 2026-03-05T00:00:00Z',
);

const UNIT_MS = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
export const durationMs = parser(
  z
    .string()
    .regex(/^[1-9]\d{0,4}[mhdw]$/)
    .transform(
      text => parseInt(text, 10) * UNIT_MS[text.at(-1) as keyof typeof UNIT_MS],
    ),
  'a number and m, h, d or w, such as 30d',
);

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The first choice is the default. */
export function outputOption(...choices: string[]): Option {
  return new Option('-o, --output <format>', 'how to print the result')
    .choices(choices)
    .default(choices[0]);
}

export function publishOption(): Option {
  return new Option(
    '--asyncapi-publish <meaning>',
    'what "publish" means for a service in AsyncAPI 2: the specification says receives, and ChaosRank reads sends',
  ).choices(PUBLISH_MEANINGS);
}

export function portalOption(): Option {
  return new Option(
    '--portal <url>',
    "the address of the portal's backend; a token is read from FAULTLINE_TOKEN",
  );
}

export function severityOption(): Option {
  return new Option(
    '--severity <word=meaning>',
    'what a severity of your own means, such as Red=critical',
  ).argParser(repeated);
}
