import { Service } from '../runtime/Service';

export const shipping: Service = () => ({
  routes: { 'GET /rates': () => ({ cents: 490, days: 3 }) },
});
