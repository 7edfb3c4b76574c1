import { Service } from '@faultline/plugin-chaos-common';

/** It holds no URL, so that a token only ever goes where the configuration says. */
export type HookState = {
  service: Pick<Service, 'id' | 'annotations'>;
  namespace: string;
  replicas: string[];
  id: string;
  name: string;
  deadline: string;
};
