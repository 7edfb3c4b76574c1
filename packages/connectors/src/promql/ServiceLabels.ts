import { Config } from '@backstage/config';
import { Deployment } from '@faultline/plugin-chaos-common';
import { configError } from '../http/configError';
import { labelIn, readLabelName } from './promql';

export interface LabelNames {
  service: string;
  /** Absent where the series do not tell namespaces apart. */
  namespace?: string;
}

const PLACEHOLDER = /\{(name|namespace|service)\}/g;

/** How a workload is named in the labels of series or alerts. */
export class ServiceLabels {
  /** Reads a section's `labels.service`, `labels.namespace` and `serviceName`. */
  static fromConfig(
    config: Config,
    defaults: LabelNames = { service: 'service', namespace: 'namespace' },
  ): ServiceLabels {
    const template = config.getOptionalString('serviceName') ?? '{name}';
    if (
      !/\{(name|service)\}/.test(template) ||
      /[{}]/.test(template.replace(PLACEHOLDER, ''))
    ) {
      throw configError(
        config,
        'serviceName',
        'must hold {name} or {service}, and may hold {namespace}',
      );
    }
    const service = readLabelName(config, 'labels.service') ?? defaults.service;
    const namespace =
      config.getOptional('labels.namespace') === false
        ? undefined
        : readLabelName(config, 'labels.namespace') ?? defaults.namespace;
    return new ServiceLabels({ service, namespace }, template);
  }

  private constructor(
    readonly names: LabelNames,
    private readonly template: string,
  ) {}

  /** The labels that a query must keep. */
  get kept(): string[] {
    const { service, namespace } = this.names;
    return namespace ? [namespace, service] : [service];
  }

  serviceValue(deployment: Deployment): string {
    return this.template.replace(
      PLACEHOLDER,
      (_, field: 'name' | 'namespace' | 'service') => deployment[field],
    );
  }

  /** PromQL matchers for these workloads. Across namespaces they may match more: see `belongsTo`. */
  matchers(deployments: Deployment[]): string[] {
    const { service, namespace } = this.names;
    return [
      labelIn(
        service,
        deployments.map(each => this.serviceValue(each)),
      ),
      ...(namespace
        ? [
            labelIn(
              namespace,
              deployments.map(each => each.namespace),
            ),
          ]
        : []),
    ];
  }

  belongsTo(labels: Record<string, string>, deployment: Deployment): boolean {
    const { service, namespace } = this.names;
    return (
      labels[service] === this.serviceValue(deployment) &&
      (!namespace || labels[namespace] === deployment.namespace)
    );
  }

  /** The workload's labels as a selector, for messages. */
  describe(deployment: Deployment): string {
    return `{${this.matchers([deployment]).join(', ')}}`;
  }
}
