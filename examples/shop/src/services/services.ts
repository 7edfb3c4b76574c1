import { Service } from '../runtime/Service';
import { ads } from './ads';
import { assistant } from './assistant/assistant';
import { modelProvider } from './assistant/modelProvider';
import { cart } from './cart';
import { cartStore } from './cartStore';
import { email } from './email';
import { frontend } from './frontend';
import { orderQueue } from './orderQueue';
import { payment } from './payment';
import { recommendation } from './recommendation';
import { shipping } from './shipping';

export const SERVICES: Record<string, Service> = {
  ads,
  assistant,
  cart,
  'cart-store': cartStore,
  email,
  frontend,
  'model-provider': modelProvider,
  'order-queue': orderQueue,
  payment,
  recommendation,
  shipping,
  // Loaded on demand, so that the others start without the gRPC library.
  checkout: async context => (await import('./checkout')).checkout(context),
  currency: async context =>
    (await import('./currency/currency')).currency(context),
  'product-catalog': async context =>
    (await import('./productCatalog')).productCatalog(context),
};
