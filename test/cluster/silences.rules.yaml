# Rules in the styles that organisations write. Those that fire when all is broken are the test's subject.
groups:
  - name: rules
    interval: 1s
    rules:
      - alert: ByApp
        expr: sum by (kubernetes_namespace, app) (requests{code=~"5.."}) / sum by (kubernetes_namespace, app) (requests) > 0.1
      - alert: ByPod
        expr: max by (namespace, pod) (kube_pod_status_phase{phase="Failed"} * on (namespace, pod) group_left (owner) kube_pod_owner) > 0
      - alert: ByDeployment
        expr: kube_deployment_status_replicas_unavailable > 0
      - alert: ByMesh
        expr: sum by (destination_workload_namespace, destination_workload) (istio_requests_total{response_code="503"}) > 0
      - alert: ByOwnLabel
        expr: sum by (kubernetes_namespace, svc) (requests{code="500"}) > 0
      - alert: ByCopiedLabel
        expr: sum by (kubernetes_namespace, svc) (requests{code="500"}) > 0
        labels:
          {
            service: '{{ $labels.svc }}',
            namespace: '{{ $labels.kubernetes_namespace }}',
          }
      - alert: ByNameAlone
        expr: sum by (app) (requests{code="500"}) > 0
      - alert: ByTeam
        expr: sum by (kubernetes_namespace, team) (requests{code="500"}) > 0
      - alert: WithoutLabels
        expr: sum(requests{app="cart", kubernetes_namespace="shop", code="500"}) > 0
      - alert: OneForEach
        expr: sum(requests{app="web", code="500"}) > 0
        labels: { runbook: first }
      - alert: OneForEach
        expr: sum(requests{app="cart-store", code="500"}) > 0
        labels: { runbook: second }
      - alert: BeforeItsFirstError
        expr: failures{app="web", kubernetes_namespace="shop"} > 0
      - alert: Gone
        expr: absent(heartbeat{app="web", kubernetes_namespace="shop"})
      - alert: Everything
        expr: sum(requests{code="500"}) > 0
      - alert: Watchdog
        expr: vector(1)
        labels: { env: any }
