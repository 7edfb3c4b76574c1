import { SchedulerService } from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import { Knex } from 'knex';
import { Handlers } from '../api/Handlers';
import { BlackoutStore } from '../schedules/blackouts/BlackoutStore';
import { Hosts } from '../scm/Hosts';
import { FixFollower } from './FixFollower';
import { FixDependencies, FixParts } from './FixParts';
import { FixService } from './FixService';
import { FixStore } from './FixStore';
import { Places } from './Places';
import { proofOf } from './proofOf';
import { withFixes } from './withFixes';

/** Pull requests and issues for findings: their routes, and the task that follows them. */
export async function createFixesFeature(
  options: FixDependencies & {
    knex: Knex;
    config: Config;
    scheduler: SchedulerService;
  },
): Promise<{
  handlers: Handlers<'fixes'> & Pick<Handlers<'findings'>, 'getFindings'>;
}> {
  const { knex, config, scheduler, settings, findings, store } = options;
  const hosts = new Hosts(config);
  const parts: FixParts = {
    ...options,
    hosts,
    places: new Places(hosts, settings.fixes.repositories),
    fixes: new FixStore(knex),
    blackouts: new BlackoutStore(knex),
    urls: {
      app: config.getOptionalString('app.baseUrl') ?? '',
      backend: config.getOptionalString('backend.baseUrl') ?? '',
    },
  };
  const follower = new FixFollower(parts);
  const service = new FixService(parts, follower);
  await scheduler.scheduleTask({
    id: 'chaos-fixes',
    // Each request is claimed by itself, so a backend that dies holds up no other.
    scope: 'local',
    frequency: { seconds: 2 },
    timeout: { minutes: 20 },
    fn: signal => follower.followDue(signal),
  });
  return {
    handlers: {
      async getFindings(call) {
        const list = await findings.handlers.getFindings(call);
        const items = await withFixes(parts, call.caller, list.items);
        return { ...list, items };
      },
      getFixPreview: ({ caller, params }) => service.preview(caller, params.id),
      openFix: ({ caller, params, body }) =>
        service.open(caller, params.id, body),
      chooseFixRerun: ({ caller, params, body }) =>
        service.chooseRerun(caller, params.id, body.rerun),
      async getFindingProof({ params }) {
        await findings.catchUp();
        return proofOf(store, await findings.store.get(params.id));
      },
    },
  };
}
