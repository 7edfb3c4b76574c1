import { randomUUID } from 'node:crypto';
import { RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';

export const API_KEY = 'marker-gremlin-key';
export const TEAM = 'team-1';

const HALT_ALL = [
  'DELETE /attacks',
  'POST /attacks/halt',
  'DELETE /attacks/halt',
  'POST /kubernetes/attacks/halt',
  'POST /halts',
];
const LIVE = ['Pending', 'Running', 'HaltDistributed'];

export interface StandInAttack {
  guid: string;
  stage: string;
  annotations?: Record<string, string>;
  createdAt: string;
  body: any;
  executions: { stage: string; client_id: string; guest_id?: string }[];
}

/** Gremlin's API as it is published, with agents that act at once unless they are frozen. */
export class GremlinStandIn {
  readonly attacks: StandInAttack[] = [];
  readonly haltAllCalls: string[] = [];
  quirks: {
    frozenAgents?: boolean;
    losesCreateReply?: boolean;
    createReply?: string;
    dropsAnnotations?: boolean;
    mayNotHalt?: boolean;
  } = {};

  readonly listener: RequestListener = async (request, response) => {
    const { pathname, searchParams } = new URL(
      request.url!,
      'http://gremlin.test',
    );
    const route = `${request.method} ${pathname.replace(/^\/v1|\/+$/g, '')}`;
    if (HALT_ALL.includes(route)) this.haltAllCalls.push(route);
    const { authorization } = request.headers;
    const [status, body] =
      authorization === `Key ${API_KEY}` && searchParams.get('teamId') === TEAM
        ? this.answer(route, searchParams, await text(request))
        : [401, `Refused ${authorization}`];
    if (status === 201 && this.quirks.losesCreateReply) response.destroy();
    else
      response
        .writeHead(status)
        .end(typeof body === 'string' ? body : JSON.stringify(body));
  };

  /** Whether an agent is applying an attack now. */
  isAttacking(agent: string): boolean {
    return this.attacks.some(({ executions }) =>
      executions.some(
        ({ stage, client_id }) => client_id === agent && stage === 'Running',
      ),
    );
  }

  setStage(attack: StandInAttack, stage: string): void {
    for (const report of [attack, ...attack.executions]) report.stage = stage;
  }

  create(body: any): StandInAttack {
    const { target, command } = body;
    const executions = target.hosts
      ? target.hosts.ids.map((id: string) => ({ client_id: id }))
      : Array.from({ length: target.exact }, (_, index) => ({
          client_id: 'node',
          guest_id: `container-${index}`,
        }));
    const attack = {
      guid: randomUUID(),
      stage: '',
      annotations: this.quirks.dropsAnnotations ? undefined : body.annotations,
      createdAt: new Date().toISOString(),
      body,
      executions,
    };
    this.attacks.push(attack);
    const begun = command.type === 'shutdown' ? 'Successful' : 'Running';
    this.setStage(attack, this.quirks.frozenAgents ? 'Pending' : begun);
    if (attack.stage === 'Running') {
      const seconds = Number(command.args[command.args.indexOf('-l') + 1]);
      setTimeout(
        () => attack.stage === 'Running' && this.setStage(attack, 'Successful'),
        seconds * 1000,
      ).unref();
    }
    return attack;
  }

  private answer(
    route: string,
    query: URLSearchParams,
    body: string,
  ): [number, unknown] {
    if (route === 'POST /attacks/new') {
      const { guid } = this.create(JSON.parse(body));
      return [201, this.quirks.createReply ?? `"${guid}"`];
    }
    if (route === 'GET /attacks/active')
      return [200, this.attacks.filter(({ stage }) => LIVE.includes(stage))];
    if (route === 'GET /attacks/range') {
      // Small pages, so that paging is exercised.
      const from = Number(query.get('pageToken') ?? 0);
      const all = this.attacks.filter(
        ({ createdAt }) => createdAt >= query.get('startTime')!,
      );
      return [
        200,
        {
          items: all.slice(from, from + 2),
          pageToken: from + 2 < all.length ? String(from + 2) : null,
        },
      ];
    }
    if (route.startsWith('DELETE') && this.quirks.mayNotHalt)
      return [403, 'User requires privilege for target team: HALT_WRITE'];
    const id = query.get('taskId') ?? route.split('/')[2];
    const attack = this.attacks.find(({ guid }) => guid === id);
    if (!attack) return [404, 'Not found'];
    if (route === 'GET /executions') return [200, attack.executions];
    if (route.startsWith('DELETE') && LIVE.includes(attack.stage)) {
      if (this.quirks.frozenAgents) attack.stage = 'HaltDistributed';
      else this.setStage(attack, 'UserHalted');
    }
    return [200, attack];
  }
}
