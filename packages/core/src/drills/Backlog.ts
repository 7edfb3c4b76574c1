import { Sample } from '@faultline/plugin-chaos-common';
import { DrillScope } from './DrillScope';

/** A backlog that moves by fewer messages than this has not moved. */
export const BACKLOG_MARGIN = 10;

/** The messages that wait for a consumer, as the samples of its drill show them. */
export class Backlog {
  /** The least and the most that waited late in the baseline, when any older backlog had gone. */
  readonly usual: { least: number; most: number };
  /** Up to this many, it is as before. A share would let a large standing backlog hide a stalled consumer. */
  readonly ceiling: number;

  private constructor(
    /** The service whose signals show it. */
    readonly source: string,
    readonly baseline: number[],
  ) {
    const late = baseline.slice(Math.floor(baseline.length / 2));
    const [least, most] = [Math.min(...late), Math.max(...late)];
    this.usual = { least, most };
    this.ceiling = most + Math.max(BACKLOG_MARGIN, most - least);
  }

  /** The broker comes first, since a consumer that is cut off or dead cannot know what waits for it. */
  static of(
    samples: Sample[],
    { step: { consumer, target } }: DrillScope,
  ): Backlog | undefined {
    if (!consumer) return undefined;
    const baseline = samples.filter(({ stage }) => stage === 'baseline');
    for (const source of [consumer.broker, target.service]) {
      const seen = baseline.flatMap(
        ({ services }) => services[source]?.queueLag ?? [],
      );
      if (seen.length > baseline.length / 2) return new Backlog(source, seen);
    }
    return undefined;
  }

  /** Undefined is missing data. */
  in(sample: Sample): number | undefined {
    return sample.services[this.source]?.queueLag ?? undefined;
  }

  /** What keeps a sample after the fault from counting as recovered. */
  shortfallsIn(sample: Sample): { message: string; missing?: boolean }[] {
    const { source, usual, ceiling } = this;
    const waiting = this.in(sample);
    if (waiting === undefined)
      return [
        { message: `The backlog at ${source} cannot be read.`, missing: true },
      ];
    return waiting > ceiling
      ? [
          {
            message: `${waiting} messages wait at ${source}, against ${usual.most} before.`,
          },
        ]
      : [];
  }
}
