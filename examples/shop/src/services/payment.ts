import { log } from '../runtime/log';
import { Refusal } from '../runtime/Route';
import { Service } from '../runtime/Service';

export const payment: Service = () => ({
  routes: {
    'GET /methods': () => ({ methods: ['card', 'invoice'] }),
    'POST /charges': ({ body: { orderId, cents } }) => {
      if (!Number.isInteger(cents))
        throw new Refusal(400, 'cents must be a whole number');
      log('info', 'Charged an order', { orderId, cents });
      return { paidBy: 'card' };
    },
  },
});
