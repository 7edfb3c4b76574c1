import { Refusal } from '../runtime/Route';
import { Service } from '../runtime/Service';
import { noProducts, userOf } from './products';

const unavailable = (): object => ({ degraded: true });

export const frontend: Service = ({ dependency }) => {
  const catalog = dependency('product-catalog');
  const recommendation = dependency('recommendation');
  const ads = dependency('ads');
  const cart = dependency('cart');
  const checkout = dependency('checkout');
  const assistant = dependency('assistant');

  async function page(path: string, fallback: () => object) {
    const [content, recommended, advertised] = await Promise.all([
      catalog.call({ path, fallback }),
      recommendation.call({ path: '/recommendations', fallback: unavailable }),
      ads.call({ path: '/ads', fallback: unavailable }),
    ]);
    return { content, recommended, advertised };
  }

  return {
    routes: {
      'GET /': () => page('/products', noProducts),
      'GET /products/{id}': ({ id }) => page(`/products/${id}`, unavailable),
      'GET /cart': ({ query }) =>
        cart.call({ path: `/carts/${userOf(query)}`, fallback: unavailable }),
      'POST /cart': ({ query, body }) => {
        if (typeof body.productId !== 'string')
          throw new Refusal(400, 'productId must be a string');
        return cart.call({
          method: 'POST',
          path: `/carts/${userOf(query)}/items`,
          body,
          fallback: unavailable,
        });
      },
      'GET /checkout': ({ query }) =>
        checkout.call({
          path: `/quote?user=${userOf(query)}`,
          fallback: unavailable,
        }),
      'POST /checkout': ({ query }) =>
        checkout.call({
          method: 'POST',
          path: `/orders?user=${userOf(query)}`,
          fallback: unavailable,
        }),
      'GET /assistant': ({ query }) =>
        assistant.call({ path: `/answer?${query}`, fallback: unavailable }),
    },
  };
};
