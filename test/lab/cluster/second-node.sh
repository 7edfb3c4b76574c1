#!/usr/bin/env bash
# second-node.sh STATE: the node lab-2, in its own network, mount and UTS namespaces inside the lab's.
# Its taint keeps away every pod that does not ask for it.
source "$(dirname "$0")/common.sh"
source "$SCRIPTS/isolation.sh"

main() {
  STATE=$1
  local kubeconfig=$STATE/etc/kubeconfig mount_point
  mount_node_folders lab-2
  create_network lab-2 "$SECOND_NODE_IP"
  ip link add peer type veth peer name peer netns 1
  route_to_node "$NODE_IP"
  nsenter --target 1 --net bash -ec "$(declare -f route_to_node); route_to_node $SECOND_NODE_IP"

  # A kubelet removes the pods' cgroups that it does not know, so each needs its own root.
  while read -r _ mount_point _; do
    mkdir "$mount_point/lab-2"
    inherit_cpuset "$mount_point/lab-2"
  done <cgroups

  printf '#!/bin/sh\nexec "%s" nsenter --target %s --net --mount --uts -- "$@"\n' "$STATE/enter" $$ >enter-2
  chmod +x enter-2
  LOG=containerd-2 start containerd --config etc/lab-2/containerd.toml
  wait_for 180 "the API server" kubectl --kubeconfig "$kubeconfig" get --raw /readyz
  LOG=kubelet-2 start kubelet --kubeconfig "$kubeconfig" --config etc/lab-2/kubelet.yaml \
    --node-ip "$SECOND_NODE_IP" --housekeeping-interval 30s --cgroup-root /lab-2 \
    --node-labels topology.kubernetes.io/zone=zone-b --register-with-taints lab.invalid/second:NoSchedule
  LOG=kube-proxy-2 start kube-proxy --config etc/lab-2/kube-proxy.yaml
  wait
  exit
}

main "$@"
