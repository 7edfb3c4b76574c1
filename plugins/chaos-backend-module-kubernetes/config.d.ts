export interface Config {
  chaos?: {
    environments?: {
      [name: string]: {
        /** For `type: kubernetes`. Give exactly one of `kubeconfig`, `inCluster` and `name`. */
        cluster?: {
          /** The path of a kubeconfig file. `$KUBECONFIG` and the current context are never used. */
          kubeconfig?: string;
          /** Required with `kubeconfig`. */
          context?: string;
          /** Use the service account of the backend's own pod. */
          inCluster?: boolean;
          /** A cluster that a locator under `kubernetes.clusterLocatorMethods` knows. */
          name?: string;
          /** Required for a cluster from the catalog: its API server's host, with the port if its URL has one. */
          host?: string;
          /**
           * With `name`: a service account's token, used instead of the cluster's auth provider.
           * @visibility secret
           */
          token?: string;
        };
        /** The only namespaces that Faultline reads or touches. */
        namespaces?: string[];
        /** The image built from `toolbox/Dockerfile`, which injects faults and sends load. */
        toolboxImage?: string;
        runners?: {
          litmus?: {
            /** The account, in the target's namespace, under which Litmus runs its faults. `litmus-admin` by default. */
            serviceAccount?: string;
          };
          kubernetes?: {
            /** How many ephemeral containers drills may leave in one pod before it must be replaced. 25 by default. */
            maxContainersPerPod?: number;
          };
        };
        load?: {
          /** By service. Where every receiver has a URL, the backend sends the load instead of a Job. */
          urls?: { [service: string]: string };
          /** While there is no `toolboxImage`, the backend sends the load through port-forwards. */
          portForward?: boolean;
          /** What the cluster asks of the load's pods. Each field is as in a pod's manifest. */
          job?: {
            labels?: { [name: string]: string };
            annotations?: { [name: string]: string };
            /** Those of the pods that receive the load, by default. */
            imagePullSecrets?: Array<{ name: string }>;
            /** Those of the pods that receive the load, by default. */
            tolerations?: Array<{
              key?: string;
              operator?: 'Equal' | 'Exists';
              value?: string;
              effect?: 'NoSchedule' | 'PreferNoSchedule' | 'NoExecute';
              tolerationSeconds?: number;
            }>;
            nodeSelector?: { [label: string]: string };
            serviceAccountName?: string;
            priorityClassName?: string;
          };
        };
      };
    };
  };
}
