import { randomInt } from 'node:crypto';
import { Service } from '../runtime/Service';
import { PRODUCTS } from './products';

export const ads: Service = () => ({
  routes: {
    'GET /ads': () => {
      const { id, name } = PRODUCTS[randomInt(PRODUCTS.length)];
      return { productId: id, text: `${name}: now in stock` };
    },
  },
});
