import {
  CompiledFault,
  EngineManifest,
  ManifestRequest,
} from '@faultline/core';
import { Check } from '@faultline/plugin-chaos-common';
import {
  FaultObservation,
  Runner,
  RunnerProvider,
} from '@faultline/plugin-chaos-node';
import { Right } from '../../cluster';

/** Where a drill's object is, or would be. */
export type ObjectRef = { namespace: string; plural: string; name: string };

/** Enough to observe and remove a fault. `ends` is how often the container had ended before. A leftover names no pods. */
export type EngineState = ObjectRef & {
  pods: { name: string; uid: string; ends: number }[];
};

export type PlannedState = EngineState & {
  request: ManifestRequest;
  deadline: string;
};

/** What is particular to one chaos engine that runs in the cluster and is driven by custom resources. */
export interface Engine extends Pick<Runner, 'keepsOneNetworkFault'> {
  /** The runner's name, and that of its file in `rbac`. */
  readonly name: string;
  readonly title: string;
  readonly apiVersion: string;
  readonly faults: RunnerProvider['faults'];
  /** The resources that can show a fault of ours. */
  readonly plurals: string[];
  /** What the owner should know of every fault. */
  readonly notes: string[];
  compile(request: ManifestRequest): CompiledFault;
  pluralOf(manifest: EngineManifest): string;
  rightsFor(plural: string): Right[];
  /** What else this fault needs in its namespace. The answers depend on the fault's type alone. */
  checkSetUp(manifest: EngineManifest, signal: AbortSignal): Promise<Check[]>;
  /** The reference to remove, given one of ours that was found in `plurals`. */
  ownerOf(found: ObjectRef, drillId: string): ObjectRef;
  /** What the engine's own records say. */
  observe(state: EngineState, signal: AbortSignal): Promise<FaultObservation>;
  /** Never touches a finalizer, and never deletes the only record of a fault that may be live. */
  remove(state: EngineState, signal: AbortSignal): Promise<void>;
  manualRemoval(state: EngineState): string;
}
