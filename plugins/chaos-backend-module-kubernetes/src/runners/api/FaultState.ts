import { Deployment } from '@faultline/plugin-chaos-common';
import type { V1EphemeralContainer } from '@kubernetes/client-node';

/** The uid tells a StatefulSet's pod from its replacement, which has the same name. */
export interface PodRef {
  name: string;
  uid: string;
}

export interface EvictionState {
  method: 'eviction';
  drillId: string;
  workload: Deployment;
  pods: PodRef[];
  /** The uids of the workload's other pods, which a repeated kill must not take. */
  bystanders: string[];
  times: number;
  intervalSeconds: number;
  deadline: string;
}

/** The endpoints of a faulted edge's dependency, some of which may appear only during the fault. */
export interface FollowedEndpoints {
  namespace: string;
  services: string[];
  /** An unnamed port is ''. */
  portNames: string[];
}

export interface ContainerState {
  method: 'container';
  namespace: string;
  pods: PodRef[];
  container: V1EphemeralContainer;
  userFrom?: string;
  follows?: FollowedEndpoints;
}

export type FaultState = EvictionState | ContainerState;
