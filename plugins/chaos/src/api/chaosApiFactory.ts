import {
  createApiFactory,
  discoveryApiRef,
  fetchApiRef,
  identityApiRef,
} from '@backstage/core-plugin-api';
import { chaosApiRef } from './ChaosApi';
import { ChaosClient } from './ChaosClient';

export const chaosApiFactory = createApiFactory({
  api: chaosApiRef,
  deps: {
    discoveryApi: discoveryApiRef,
    fetchApi: fetchApiRef,
    identityApi: identityApiRef,
  },
  factory: apis => new ChaosClient(apis),
});
