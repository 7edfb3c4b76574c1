import { Handlers } from '../api/Handlers';
import { serialised } from '../platform/serialised';
import { checkSetup, SetupParts } from './checkSetup';

/** Open to readers, because a new installation has no administrator yet. */
export function setupHandlers(parts: SetupParts): Handlers<'setup'> {
  return { getSetup: serialised(() => checkSetup(parts)) };
}
