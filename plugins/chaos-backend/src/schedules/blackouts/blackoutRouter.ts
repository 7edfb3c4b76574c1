import { randomUUID } from 'node:crypto';
import { InputError } from '@backstage/errors';
import { isoNow } from '@faultline/connectors';
import {
  Blackout,
  BlackoutDefinition,
  BlackoutList,
  blackoutQuerySchema,
  blackoutSchema,
} from '@faultline/plugin-chaos-common';
import { Request, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import { parseInput } from '../../platform/parseInput';
import { parseOwner, requireEnvironment } from '../parseNames';
import { ScheduleParts } from '../ScheduleParts';

const idSchema = z.object({ id: z.uuid({ error: "must be a blackout's id" }) });

export function blackoutRouter({
  access,
  audit,
  authority,
  blackouts,
  context: { clock, environments },
}: ScheduleParts): Router {
  async function onAuthority(
    request: Request,
    eventId: string,
    blackout: Blackout,
    action: () => Promise<void>,
  ): Promise<void> {
    const { scope } = blackout;
    if (scope.kind !== 'team')
      return access.asAdministrator(request, eventId, { ...blackout }, action);
    const caller = await access.callerOf(request);
    return audit.around(
      { eventId, request, meta: { ...blackout, by: caller.name } },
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

  const router = PromiseRouter();
  router.get('/blackouts', async (request, response) => {
    const caller = await access.requireRead(request);
    const query = parseInput(blackoutQuerySchema, request.query);
    const owner = query.owner && parseOwner(query.owner);
    const { groups, isAdministrator } = await access.standingOf(caller);
    const list: BlackoutList = {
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
    response.json(list);
  });
  router.post('/blackouts', async (request, response) => {
    const { name } = await access.callerOf(request);
    const blackout = {
      ...(await checked(parseInput(blackoutSchema, request.body))),
      id: randomUUID(),
      createdBy: name,
    };
    await onAuthority(request, 'blackout-create', blackout, () =>
      blackouts.add(blackout, isoNow(clock)),
    );
    response.status(201).json(blackout);
  });
  router.delete('/blackouts/:id', async (request, response) => {
    const blackout = await blackouts.get(
      parseInput(idSchema, request.params).id,
    );
    await onAuthority(request, 'blackout-delete', blackout, () =>
      blackouts.remove(blackout.id),
    );
    response.status(204).end();
  });
  return router;
}
