import { Service } from '../runtime/Service';

const MAX_KEYS = 10_000;

/** A key-value store in memory, standing in for a database. */
export const cartStore: Service = () => {
  const values = new Map<string, object>();
  return {
    routes: {
      'GET /keys/{id}': ({ id }) => values.get(id) ?? { items: [] },
      'PUT /keys/{id}': ({ id, body }) => {
        values.set(id, body);
        if (values.size > MAX_KEYS) values.delete(values.keys().next().value!);
        return body;
      },
    },
  };
};
