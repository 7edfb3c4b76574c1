import { Service } from '@faultline/plugin-chaos-common';
import { hash } from 'node:crypto';
import { z } from 'zod';
import { Warnings } from '../formats/incidents/Warnings';

export type LeftOut = 'drill' | 'ignored' | 'merged';

/** An alert or incident as its system reports it, before it is mapped. */
export interface Alert {
  id: string;
  title: string;
  at: Date;
  open: boolean;
  labels: Record<string, string>;
  /** The ids of the services whose annotations claim it. */
  claimedBy?: string[];
  /** Why it is no incident, where its system knows that. */
  leftOut?: LeftOut;
}

export interface AlertRequest {
  since: Date;
  services: Service[];
  warnings: Warnings;
  signal: AbortSignal;
}

/** An incident system's API. */
export interface AlertSystem {
  /** Set where a list lacks alerts that have ended. */
  readonly forgets?: boolean;
  list(request: AlertRequest): Promise<Alert[]>;
}

export const timeSchema = z.iso
  .datetime({ offset: true })
  .transform(text => new Date(text));

/** The text values of an object whose shape is up to its sender. */
export const labelsSchema = z
  .record(z.string(), z.unknown())
  .catch({})
  .transform(
    labels =>
      Object.fromEntries(
        Object.entries(labels).filter(([, value]) => typeof value === 'string'),
      ) as Record<string, string>,
  );

/** The items of a page that have the expected shape. Each of the others is a warning. */
export function parseItems<T>(
  items: unknown[],
  schema: z.ZodType<T>,
  warnings: Warnings,
): T[] {
  return items.flatMap(item => {
    const { data, error } = schema.safeParse(item);
    if (!error) return [data];
    const { id } = labelsSchema.parse(item);
    warnings.add(
      `${id ? `Item ${id.slice(0, 60)}` : 'An item'} is skipped: its ${
        error.issues[0].path.join('.') || 'content'
      } cannot be read.`,
    );
    return [];
  });
}

/** The ids of the services, by their value of an annotation. */
export function servicesByAnnotation(
  services: Service[],
  annotation: string,
): Map<string, string[]> {
  const ids = new Map<string, string[]>();
  for (const { id, annotations } of services) {
    const value = annotations[annotation]?.trim();
    if (value) addClaim(ids, value, [id]);
  }
  return ids;
}

export function addClaim(
  claims: Map<string, string[]>,
  key: string,
  serviceIds: string[],
): void {
  claims.set(key, [...(claims.get(key) ?? []), ...serviceIds]);
}

/** A Prometheus alert is known by its labels, and each time that it fires by its start. */
export function episodeId(labels: Alert['labels'], began: Date): string {
  const identity = JSON.stringify(Object.entries(labels).sort());
  return `${hash('sha256', identity).slice(0, 16)}@${Number(began)}`;
}
