import {
  basicFaultSchema,
  FaultStatus,
  Replica,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { nameSchema, Protocol } from './manifest';

/** Everything in a sandbox listens here, and nowhere else. */
export const LOOPBACK = '127.0.0.1';

export const localUrl = (port: number): string => `http://${LOOPBACK}:${port}`;

export interface ServiceStatus {
  name: string;
  owner?: string;
  /** Where callers from outside reach its ready replicas. */
  port: number;
  servesGrpc: boolean;
  desiredReplicas: number;
  revision: string;
  rolloutInProgress: boolean;
  dependencies: { service: string; protocol: Protocol }[];
  /** A replica has a port and a process id while it runs. */
  replicas: (Replica & { port?: number; pid?: number })[];
}

/** The reply to `GET /services`. */
export interface SandboxStatus {
  namespace: string;
  services: ServiceStatus[];
}

/** The body of `PUT /faults/{id}`. */
export const faultOrderSchema = z.strictObject({
  fault: basicFaultSchema,
  service: nameSchema,
  replicas: z.array(z.string().max(200)).min(1).max(20),
  dependency: nameSchema.optional(),
  /** Without it, the fault ends after its `durationSeconds`. */
  deadline: z.iso.datetime({ offset: true }).optional(),
});
export type FaultOrder = z.infer<typeof faultOrderSchema>;

/** The body of `PUT /sweeps/{id}`, which takes commands by POST. It is read and ended as a fault is. */
export const sweepOrderSchema = z.strictObject({
  service: nameSchema,
  /** By the sandbox's name for a dependency, the name by which commands and reports know it. */
  dependencies: z.record(nameSchema, z.string().max(253)),
  deadline: z.iso.datetime({ offset: true }),
});
export type SweepOrder = z.infer<typeof sweepOrderSchema>;

/** The reply to `GET /faults/{id}`. `GET /faults` lists those that are not `absent`. */
export interface FaultState {
  id: string;
  status: FaultStatus;
  affectedReplicas: string[];
  evidence: string;
  hits?: number;
}
