import { Peer } from '@faultline/plugin-chaos-node';
import pLimit from 'p-limit';
import { findWithRevision } from '../environments/findWithRevision';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { Checklist } from './Checklist';
import { DrillSpec } from './DrillSpec';

const CONCURRENT_LOOKUPS = 8;

export interface Located {
  target: Required<Peer>;
  dependency?: Peer;
  /** The services in reach that run in the environment, the target among them. */
  running: Required<Peer>[];
}

/** Finds the drill's reach in the environment, as it is now. */
export async function locate(
  { steps: [step], reach }: DrillSpec,
  { environment }: ConfiguredEnvironment,
  list: Checklist,
): Promise<Located | undefined> {
  const [{ service }, ...others] = reach;
  const found = await list.ask(
    'target-found',
    `where ${service.id} runs`,
    async signal => ({
      deployment: await findWithRevision(environment, service, signal),
    }),
  );
  if (!found) return undefined;
  const { deployment } = found;
  list.add('target-found', {
    fine: `${service.id} runs as ${deployment?.kind} ${deployment?.namespace}/${deployment?.name}.`,
    problem:
      !deployment && `${service.id} does not run in ${environment.name}.`,
    remedy:
      'Deploy it there, or correct the annotations by which its entity names its workload.',
  });
  if (!deployment) return undefined;

  const limit = pLimit(CONCURRENT_LOOKUPS);
  const peers = await list.ask('reach-found', 'the services in reach', signal =>
    Promise.all(
      others.map(other =>
        limit(
          async (): Promise<Peer> => ({
            service: other.service,
            deployment: await findWithRevision(
              environment,
              other.service,
              signal,
            ),
          }),
        ),
      ),
    ),
  );
  const target = { service, deployment };
  const known =
    peers ?? others.map((other): Peer => ({ service: other.service }));
  return {
    target,
    dependency: known.find(peer => peer.service.id === step.target.dependency),
    running: [
      target,
      ...known.filter(
        (peer): peer is Required<Peer> => peer.deployment !== undefined,
      ),
    ],
  };
}
