#!/usr/bin/env bash
# node.sh STATE RELAY...: the first process of the lab's namespaces. When it ends, the kernel ends the rest.
source "$(dirname "$0")/common.sh"
source "$SCRIPTS/isolation.sh"

main() {
  [[ $$ == 1 ]] || die "node.sh must be the first process of a new PID namespace. Run: npm run lab:up"
  STATE=$1
  shift
  local kubeconfig=$STATE/etc/kubeconfig
  isolate_mounts
  mount_node_folders lab
  group_daemons
  create_network lab "$NODE_IP"
  export GOGC=200 # the daemons are Go programs: some more memory for less idle CPU

  # Nothing outlives the lab, so etcd's data is on a tmpfs.
  start etcd --data-dir /run/etcd --logger zap \
    --listen-client-urls http://127.0.0.1:2379 --advertise-client-urls http://127.0.0.1:2379
  start containerd --config etc/lab/containerd.toml
  LOG=lab-2 start unshare --net --mount --uts bash "$SCRIPTS/second-node.sh" "$STATE"
  LOG=node-relay start node "$SCRIPTS/relay.mts" node "$@"
  start kube-apiserver --etcd-servers http://127.0.0.1:2379 \
    --advertise-address "$NODE_IP" --service-cluster-ip-range "$SERVICE_CIDR" \
    --tls-cert-file pki/server.crt --tls-private-key-file pki/server.key \
    --client-ca-file pki/ca.crt --token-auth-file pki/tokens.csv --authorization-mode RBAC \
    --service-account-issuer https://kubernetes.default.svc \
    --service-account-key-file pki/sa.key --service-account-signing-key-file pki/sa.key \
    --kubelet-client-certificate pki/kubelet-client.crt --kubelet-client-key pki/kubelet-client.key \
    --kubelet-certificate-authority pki/ca.crt --kubelet-preferred-address-types InternalIP \
    --allow-privileged="${FAULTLINE_LAB_PRIVILEGED:-false}"
  wait_for 180 "the API server" kubectl --kubeconfig "$kubeconfig" get --raw /readyz

  LOG=dns NODE_EXTRA_CA_CERTS=pki/ca.crt start node "$SCRIPTS/dns.mts" "$NODE_IP"
  start kube-controller-manager --kubeconfig "$kubeconfig" --leader-elect=false --secure-port 0 \
    --service-account-private-key-file pki/sa.key --root-ca-file pki/ca.crt \
    --flex-volume-plugin-dir /var/lib/kubelet/volume-plugins --kube-api-qps 100 --kube-api-burst 200 \
    --horizontal-pod-autoscaler-sync-period 2s
  start kube-scheduler --kubeconfig "$kubeconfig" --leader-elect=false --secure-port 0
  start kubelet --kubeconfig "$kubeconfig" --config etc/lab/kubelet.yaml --node-ip "$NODE_IP" \
    --housekeeping-interval 30s --node-labels topology.kubernetes.io/zone=zone-a
  start kube-proxy --config etc/lab/kube-proxy.yaml
  wait # also reaps orphans
  exit
}

main "$@"
