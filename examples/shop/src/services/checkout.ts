import { randomUUID } from 'node:crypto';
import { Service } from '../runtime/Service';
import { connectToCurrency } from './currency/connectToCurrency';
import { messagingSpan } from './orderQueue';
import { Cart, PRODUCTS, userOf } from './products';

const FLAT_SHIPPING_CENTS = 900;

export const checkout: Service = context => {
  const cart = context.dependency('cart');
  const payment = context.dependency('payment');
  const shipping = context.dependency('shipping');
  const queue = context.dependency('order-queue');
  const getRate = connectToCurrency(context);

  async function price(user: string) {
    const [{ items }, delivery, { currency, rate }] = await Promise.all([
      cart.call<Cart>({
        path: `/carts/${user}`,
        fallback: () => ({ items: [] }),
      }),
      shipping.call({
        path: '/rates',
        fallback: () => ({ cents: FLAT_SHIPPING_CENTS }),
      }),
      getRate('EUR'),
    ]);
    const dollarCents = items.reduce(
      (sum, { productId, quantity }) =>
        sum + quantity * (PRODUCTS.find(p => p.id === productId)?.cents ?? 0),
      delivery.cents,
    );
    return { cents: Math.round(dollarCents * rate), currency };
  }

  return {
    routes: {
      'GET /quote': async ({ query }) => {
        const [total, { methods }] = await Promise.all([
          price(userOf(query)),
          payment.call({
            path: '/methods',
            fallback: () => ({ methods: ['invoice'] }),
          }),
        ]);
        return { total, methods };
      },
      'POST /orders': async ({ query }) => {
        const user = userOf(query);
        const order = { id: randomUUID(), user, total: await price(user) };
        const { paidBy } = await payment.call({
          method: 'POST',
          path: '/charges',
          body: { orderId: order.id, ...order.total },
          fallback: () => ({ paidBy: 'invoice' }),
        });
        const { queued } = await queue.call({
          method: 'POST',
          path: '/messages',
          body: order,
          span: messagingSpan('PRODUCER'),
          fallback: () => ({ queued: false }),
        });
        return { ...order, paidBy, confirmationQueued: queued };
      },
    },
  };
};
