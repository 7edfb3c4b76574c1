# All that Faultline needs, for one namespace in which drills may run. Nothing is cluster-wide.
#   kubectl apply -n NAMESPACE -f role.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: faultline
rules:
  # Finding workloads. A Role's right to get namespaces covers its own namespace alone.
  - { apiGroups: [''], resources: [namespaces], verbs: [get] }
  - { apiGroups: [''], resources: [pods, services], verbs: [get, list] }
  - { apiGroups: [apps], resources: [deployments, statefulsets], verbs: [list] }
  - { apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list] }
  # The Helm chart puts the namespace's opt-in on this binding.
  - {
      apiGroups: [rbac.authorization.k8s.io],
      resources: [rolebindings],
      resourceNames: [faultline],
      verbs: [get],
    }
  # Other kinds of workload, and their autoscalers. Without these rights, they are not seen.
  - { apiGroups: [apps], resources: [daemonsets], verbs: [list] }
  - { apiGroups: [argoproj.io], resources: [rollouts], verbs: [list] }
  - {
      apiGroups: [autoscaling],
      resources: [horizontalpodautoscalers],
      verbs: [list],
    }
  # Signals from probes and /metrics. Not needed with Prometheus.
  - { apiGroups: [''], resources: [pods/proxy], verbs: [get] }
  # Load from a Job, whose plan is a Secret and whose results are its log.
  - { apiGroups: [batch], resources: [jobs], verbs: [create, list, delete] }
  - { apiGroups: [''], resources: [secrets], verbs: [create] }
  - { apiGroups: [''], resources: [pods/log], verbs: [get] }
  # Why the Job's pods were refused.
  - { apiGroups: [''], resources: [events], verbs: [list] }
  # The Kubernetes runner. Where only Chaos Mesh or Litmus injects, pods/exec alone is needed, to start a load's profile.
  - { apiGroups: [''], resources: [pods/eviction], verbs: [create] }
  - { apiGroups: [''], resources: [pods/ephemeralcontainers], verbs: [patch] }
  - { apiGroups: [''], resources: [pods/exec], verbs: [get, create] }
  # Sweeps: commands to their proxies, and marked requests. Also load without a toolbox image.
  - { apiGroups: [''], resources: [pods/portforward], verbs: [get, create] }
  # A dependency's addresses, and the zones of pods.
  - {
      apiGroups: [discovery.k8s.io],
      resources: [endpointslices],
      verbs: [list],
    }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: faultline
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: faultline }
subjects:
  - { kind: ServiceAccount, name: faultline, namespace: faultline }
