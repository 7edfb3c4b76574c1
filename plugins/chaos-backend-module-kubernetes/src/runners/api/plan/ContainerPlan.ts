import type { V1SecurityContext } from '@kubernetes/client-node';
import { FollowedEndpoints } from '../FaultState';
import { FaultSpec } from '../protocol';

/** What the ephemeral container must do, and what it needs for that. */
export interface ContainerPlan {
  spec: FaultSpec;
  notes: string[];
  /** Over a context that the `restricted` Pod Security level allows. */
  securityContext?: V1SecurityContext;
  /** The container whose processes it must see. */
  targetContainerName?: string;
  volume?: string;
  /** The container whose user it must take, which only the running process tells. */
  userFrom?: string;
  follows?: FollowedEndpoints;
}

export function asRoot(...capabilities: string[]): V1SecurityContext {
  return {
    runAsUser: 0,
    runAsNonRoot: false,
    capabilities: { drop: ['ALL'], add: capabilities },
  };
}
