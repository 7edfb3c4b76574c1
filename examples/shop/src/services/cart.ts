import { Refusal } from '../runtime/Route';
import { Service } from '../runtime/Service';
import { Cart } from './products';

const MAX_ITEMS = 20;

const storeSpan = (operation: string) => ({
  name: `${operation} carts`,
  tags: { 'db.system': 'cart-store', 'db.operation': operation },
});

export const cart: Service = ({ dependency }) => {
  const store = dependency('cart-store');
  const read = (user: string) =>
    store.call<Cart>({
      path: `/keys/${user}`,
      span: storeSpan('get'),
      fallback: () => ({ items: [], degraded: true }),
    });

  return {
    routes: {
      'GET /carts/{id}': ({ id }) => read(id),
      'POST /carts/{id}/items': async ({ id, body }) => {
        const { productId, quantity = 1 } = body;
        if (typeof productId !== 'string')
          throw new Refusal(400, 'productId must be a string');
        const stored = await read(id);
        const items = [...stored.items, { productId, quantity }];
        const changed = { ...stored, items: items.slice(-MAX_ITEMS) };
        // Writing would replace the real cart with the fallback's empty one.
        if ('degraded' in stored) return changed;
        return store.call<Cart>({
          method: 'PUT',
          path: `/keys/${id}`,
          body: changed,
          span: storeSpan('put'),
          fallback: () => ({ ...changed, degraded: true }),
        });
      },
    },
  };
};
