import {
  basicFaultSchema,
  BasicFaultType,
  FaultStatus,
  SweepEdge,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';

const PROXY_FAULT_TYPES: BasicFaultType[] = [
  'latency',
  'partition',
  'connection-timeout',
  'http-error',
];

const name = z.string().min(1).max(253);

/** The body of `PUT /faults/{id}`. It covers the edges that have this `from` and this `to`. */
export const proxyOrderSchema = z.strictObject({
  fault: z.union([
    z.strictObject({ type: z.literal('sweep') }),
    basicFaultSchema.refine(
      ({ type }) => PROXY_FAULT_TYPES.includes(type),
      `must be one of: ${PROXY_FAULT_TYPES.join(', ')}`,
    ),
  ]),
  from: name.optional(),
  to: z.array(name).min(1).max(1000).optional(),
  deadline: z.iso.datetime({ offset: true }),
});
export type ProxyOrder = z.infer<typeof proxyOrderSchema>;

/** The reply to `GET /faults/{id}`. `GET /faults` lists the live ones. */
export interface ProxyFaultState {
  id: string;
  status: FaultStatus;
  hits: number;
  deadline?: string;
}

/** The reply to `GET /edges`. */
export interface ProxyEdges {
  edges: SweepEdge[];
}
