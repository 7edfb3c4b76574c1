import { randomUUID } from 'node:crypto';
import { InputError } from '@backstage/errors';
import { isoNow } from '@faultline/connectors';
import { Blackout, BlackoutDefinition } from '@faultline/plugin-chaos-common';
import { Caller } from '../../access/Access';
import { Handlers } from '../../api/Handlers';
import { requireEnvironment } from '../../environments/requireEnvironment';
import { parseOwner } from '../parseOwner';
import { ScheduleParts } from '../ScheduleParts';

export function blackoutHandlers({
  access,
  audit,
  authority,
  blackouts,
  schedules,
  context: { clock, environments },
}: ScheduleParts): Handlers<'blackouts'> {
  async function onAuthority(
    caller: Caller,
    eventId: string,
    blackout: Blackout,
    action: () => Promise<void>,
  ): Promise<void> {
    const { scope } = blackout;
    if (scope.kind !== 'team')
      return access.asAdministrator(caller, eventId, { ...blackout }, action);
    return audit.around(
      {
        eventId,
        request: caller.request,
        meta: { ...blackout, by: caller.name },
      },
      async () => {
        await authority.requireMember(caller, scope.owner);
        await action();
      },
    );
  }

  async function checked(
    blackout: BlackoutDefinition,
  ): Promise<BlackoutDefinition> {
    const { scope, window } = blackout;
    if (
      window.kind === 'once' &&
      Date.parse(window.end) <= Math.max(Date.parse(window.start), clock.now())
    )
      throw new InputError(
        'window.end: must be after the start, and in the future.',
      );
    if (window.kind === 'once' && Date.parse(window.end) > Date.UTC(9999))
      throw new InputError('window.end: must be before the year 9999.');
    if (scope.kind === 'environment')
      requireEnvironment(environments, 'scope.environment', scope.environment);
    if (scope.kind === 'team')
      await authority.requireGroup((scope.owner = parseOwner(scope.owner)));
    return blackout;
  }

  return {
    async getBlackouts({ caller, query }) {
      const owner = query.owner && parseOwner(query.owner);
      const { groups, isAdministrator } = await access.standingOf(caller);
      return {
        items: (await blackouts.current(isoNow(clock)))
          .filter(
            ({ scope }) =>
              !owner || scope.kind !== 'team' || scope.owner === owner,
          )
          .map(each => ({
            ...each,
            mayRemove:
              isAdministrator ||
              (each.scope.kind === 'team' && groups.has(each.scope.owner)),
          })),
        mayAdminister: isAdministrator,
        mayCreate: isAdministrator || (!!owner && groups.has(owner)),
        environments: [...environments.keys()],
      };
    },
    async createBlackout({ caller, body }) {
      const blackout = {
        ...(await checked(body)),
        id: randomUUID(),
        createdBy: caller.name,
      };
      await onAuthority(caller, 'blackout-create', blackout, () =>
        blackouts.add(blackout, isoNow(clock)),
      );
      await schedules.forgetPreviews();
      return blackout;
    },

    async removeBlackout({ caller, params }) {
      const blackout = await blackouts.get(params.id);
      await onAuthority(caller, 'blackout-delete', blackout, () =>
        blackouts.remove(blackout.id),
      );
      await schedules.forgetPreviews();
    },
  };
}
