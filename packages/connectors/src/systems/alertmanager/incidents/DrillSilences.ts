import { z } from 'zod';
import { SILENCE_COMMENT } from '../AlertmanagerSilences';
import { matches } from '../Matcher';
import { HttpClient } from '../../../http/HttpClient';
import { Alert, timeSchema } from '../../../incidents/Alert';
import { getPage } from '../../../incidents/paging';

/** An alert with a `for` clause, or over a long rate window, fires some time after its cause. */
const AFTERMATH_MS = 5 * 60_000;

const silenceSchema = z.object({
  id: z.string(),
  comment: z.string().startsWith(SILENCE_COMMENT),
  startsAt: timeSchema,
  endsAt: timeSchema,
  matchers: z.array(
    z.object({ name: z.string(), value: z.string(), isRegex: z.boolean() }),
  ),
});

type Silence = z.infer<typeof silenceSchema>;

/** The silences that drills have set, ended ones too, which tell where and when each drill ran. */
export class DrillSilences {
  static async read(
    http: HttpClient,
    signal: AbortSignal,
  ): Promise<DrillSilences> {
    const all = await getPage(
      http,
      '/api/v2/silences',
      { signal },
      z.array(z.unknown()),
    );
    return new DrillSilences(
      all.flatMap(each => silenceSchema.safeParse(each).data ?? []),
    );
  }

  constructor(private readonly silences: Silence[]) {}

  explain({ at, labels }: Alert, silencedBy: string[] = []): boolean {
    return this.silences.some(
      ({ id, startsAt, endsAt, matchers }) =>
        silencedBy.includes(id) ||
        // Prometheus keeps an alert's start in whole seconds.
        (Number(at) > Number(startsAt) - 1000 &&
          Number(at) <= Number(endsAt) + AFTERMATH_MS &&
          matchers.every(matcher => matches(matcher, labels))),
    );
  }
}
