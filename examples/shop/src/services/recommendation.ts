import { Service } from '../runtime/Service';
import { noProducts } from './products';

export const recommendation: Service = ({ dependency }) => {
  const catalog = dependency('product-catalog');
  return {
    routes: {
      'GET /recommendations': async () => {
        const { products } = await catalog.call({
          path: '/products',
          fallback: noProducts,
        });
        const cheapest = products.sort((a, b) => a.cents - b.cents).slice(0, 3);
        return { productIds: cheapest.map(product => product.id) };
      },
    },
  };
};
