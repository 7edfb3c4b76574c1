import { setTimeout as sleep } from 'node:timers/promises';
import { Gauge } from 'prom-client';
import { log } from '../runtime/log';
import { Service } from '../runtime/Service';
import { Batch, messagingSpan } from './orderQueue';

const POLL_MS = 1000;

/** Consumes the order queue. It logs each confirmation, and sends no mail. */
export const email: Service = ({ dependency, tracer }) => {
  const queue = dependency('order-queue');
  const lag = new Gauge({
    name: 'messaging_consumer_lag',
    help: 'Messages that were still waiting after the last fetch. NaN while the queue cannot be reached.',
  });
  const unknown: Batch = { messages: [], waiting: NaN };
  let confirmed = 0;
  let running = true;

  async function consume() {
    while (running) {
      const { messages, waiting } = await queue
        .call({ method: 'POST', path: '/batches', fallback: () => unknown })
        .catch(error => {
          log('error', 'Could not fetch orders', { error: error.message });
          return unknown;
        });
      lag.set(waiting);
      for (const { order, traceparent } of messages) {
        await tracer.inSpan(
          { ...messagingSpan('CONSUMER'), traceparent },
          async ({ traceId }) =>
            log('info', 'Confirmed an order', { orderId: order.id, traceId }),
        );
      }
      confirmed += messages.length;
      if (!waiting) await sleep(POLL_MS);
    }
  }

  const consuming = consume();
  return {
    routes: { 'GET /confirmations': () => ({ confirmed }) },
    async close() {
      running = false;
      await consuming;
    },
  };
};
