import { Gauge } from 'prom-client';
import { Service } from '../runtime/Service';
import { SpanOptions } from '../runtime/Tracer';

const MAX_MESSAGES = 50_000;
const BATCH_SIZE = 20;

export interface Batch {
  messages: { order: { id?: string }; traceparent?: unknown }[];
  /** How many are left behind this batch. */
  waiting: number;
}

export function messagingSpan(kind: 'PRODUCER' | 'CONSUMER'): SpanOptions {
  const operation = kind === 'PRODUCER' ? 'publish' : 'process';
  return {
    name: `${operation} order-queue`,
    kind,
    peer: 'order-queue',
    tags: {
      // Jaeger 1's Zipkin receiver keeps only the kinds client and server.
      'span.kind': kind.toLowerCase(),
      'messaging.system': 'order-queue',
      'messaging.destination.name': 'order-queue',
      'messaging.operation': operation,
    },
  };
}

/** A queue in memory, standing in for a broker. It delivers each message at most once. */
export const orderQueue: Service = () => {
  const messages: Batch['messages'] = [];
  const depth: Gauge = new Gauge({
    name: 'messaging_queue_depth',
    help: 'Messages in the queue.',
    collect: () => depth.set(messages.length),
  });
  return {
    routes: {
      'POST /messages': ({ body, headers }) => {
        if (messages.length >= MAX_MESSAGES) throw new Error('Queue is full');
        messages.push({ order: body, traceparent: headers.traceparent });
        return { queued: true };
      },
      'POST /batches': (): Batch => ({
        messages: messages.splice(0, BATCH_SIZE),
        waiting: messages.length,
      }),
    },
  };
};
