import { Check, Deployment, Service } from '@faultline/plugin-chaos-common';
import { Environment, LoadDriver } from '@faultline/plugin-chaos-node';
import { Cluster } from '../cluster';

export interface KubernetesEnvironmentOptions {
  name: string;
  cluster: Cluster;
  namespaces: string[];
  toolboxImage?: string;
}

export class KubernetesEnvironment implements Environment {
  readonly type = 'kubernetes';
  readonly name: string;
  readonly cluster: Cluster;
  readonly namespaces: string[];
  readonly toolboxImage?: string;
  readonly load!: LoadDriver;

  constructor(options: KubernetesEnvironmentOptions) {
    this.name = options.name;
    this.cluster = options.cluster;
    this.namespaces = options.namespaces;
    this.toolboxImage = options.toolboxImage;
  }
  declare find: (
    service: Service,
    signal: AbortSignal,
  ) => Promise<Deployment | undefined>;
  declare check: (target: Deployment, signal: AbortSignal) => Promise<Check[]>;
  declare get: Environment['get'];
}
