import { InputError } from '@backstage/errors';
import { slotsAfter, Timing } from '@faultline/core';
import { SchedulePreviewRequest } from '@faultline/plugin-chaos-common';
import { messageOf } from '../platform/messageOf';
import { parseOwner } from './parseOwner';

/** Throws, naming the field, if there is none. */
export function nextSlot(timing: Timing, after: number): string {
  try {
    const [slot] = slotsAfter(timing, after, { count: 1 });
    if (slot === undefined) throw new Error('No date matches it');
    return new Date(slot).toISOString();
  } catch (error) {
    throw new InputError(
      `recurrence.expression: ${messageOf(error).replace(
        /\.+$/,
        '',
      )}. For 10:30 on weekdays, write "30 10 * * mon-fri".`,
    );
  }
}

/** Refuses one that would never fire, and gives its owner's full reference. */
export function checkDefinition<T extends SchedulePreviewRequest>(
  definition: T,
): T {
  nextSlot(definition, 0);
  return { ...definition, owner: parseOwner(definition.owner) };
}
