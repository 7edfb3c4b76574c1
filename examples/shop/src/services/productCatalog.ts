import { Refusal } from '../runtime/Route';
import { Service } from '../runtime/Service';
import { connectToCurrency } from './currency/connectToCurrency';
import { ProductList, PRODUCTS } from './products';

export const productCatalog: Service = context => {
  const getRate = connectToCurrency(context);

  async function list(): Promise<ProductList> {
    const { currency, rate } = await getRate('EUR');
    return {
      currency,
      asOf: new Date().toISOString(),
      products: PRODUCTS.map(product => ({
        ...product,
        cents: Math.round(product.cents * rate),
      })),
    };
  }

  return {
    routes: {
      'GET /products': list,
      'GET /products/{id}': async ({ id }) => {
        const { currency, products } = await list();
        const product = products.find(candidate => candidate.id === id);
        if (!product) throw new Refusal(404, 'There is no such product');
        return { ...product, currency };
      },
    },
  };
};
