import { fromJSON, ServiceDefinition } from '@grpc/proto-loader';

export interface Rate {
  currency: string;
  /** Units of the currency for one US dollar. */
  rate: number;
}

const currency = { type: 'string', id: 1 };

// The descriptor is written out here, because the bundle can read no .proto file.
export const CURRENCY_SERVICE = fromJSON({
  nested: {
    shop: {
      nested: {
        RateRequest: { fields: { currency } },
        Rate: { fields: { currency, rate: { type: 'double', id: 2 } } },
        Currency: {
          methods: {
            GetRate: {
              requestType: 'RateRequest',
              responseType: 'Rate',
              comment: '',
            },
          },
        },
      },
    },
  },
})['shop.Currency'] as ServiceDefinition;

export const RPC_TAGS = {
  'rpc.system': 'grpc',
  'rpc.service': 'shop.Currency',
  'rpc.method': 'GetRate',
};
