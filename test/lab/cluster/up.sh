#!/usr/bin/env bash
# up.sh STATE RELAY...: starts an empty cluster of two nodes with no link to the host's network.
# Each RELAY is PORT=HOST:PORT, a door from the host's loopback. The first is the API server's.
source "$(dirname "$0")/common.sh"
source "$SCRIPTS/credentials.sh"
source "$SCRIPTS/node-config.sh"
source "$SCRIPTS/isolation.sh"

record_pid() { echo "$2 $(sed 's/.*) //' "/proc/$2/stat" | cut -d' ' -f20)" >"$1.pid"; } # with start time

node_is_ready() { # NAME TAINT
  kubectl get node "$1" -o 'jsonpath={.status.conditions[?(@.type=="Ready")].status}{.spec.taints[*].key}' | grep -qx "True$2"
}

refuse_conflicts() { # RELAY...
  local relay
  case $STATE/ in /run/* | /var/lib/* | /var/log/*) die "The lab hides /run, /var/lib and /var/log. Set FAULTLINE_LAB_DIR to another folder." ;; esac
  [[ ! -e $STATE/cgroups ]] || die "A lab was started in $STATE. Run: npm run lab:down"
  [[ -e $STATE/.lab || -z $(ls -A "$STATE" 2>/dev/null) ]] || die "$STATE holds other files. Set FAULTLINE_LAB_DIR to an empty folder."
  for relay in "$@"; do
    [[ -z $(ss -Hltn "sport = :${relay%=*}") ]] || die "Port ${relay%=*} is in use. Set FAULTLINE_LAB_PORT to the first of ten free ports."
  done
}

start_node() { # RELAY...
  local launcher init folder
  create_cgroups
  (
    while read -r folder _; do echo "$BASHPID" >"$folder/cgroup.procs"; done <cgroups
    exec setsid unshare --net --mount --pid --ipc --uts --cgroup --fork --mount-proc --kill-child \
      bash "$SCRIPTS/node.sh" "$STATE" "$@"
  ) </dev/null >logs/init.log 2>&1 &
  launcher=$!
  wait_for 20 "the namespaces" pgrep -P "$launcher"
  init=$(pgrep -P "$launcher")
  record_pid init "$init"
  printf '#!/bin/sh\nexec nsenter --target %s --all --wdns="$PWD" -- "$@"\n' "$init" >enter
  printf '#!/bin/sh\nexec "%s" --kubeconfig "%s" --cache-dir "%s" "$@"\n' \
    "$(command -v kubectl)" "$STATE/kubeconfig" "$KUBECACHEDIR" >kubectl
  chmod +x enter kubectl
  setsid node "$SCRIPTS/relay.mts" host "$@" </dev/null >logs/relay.log 2>&1 &
  record_pid relay $!
  disown -a
}

STATE=$1 API_PORT=${2%=*}
shift
refuse_conflicts "$@"
install -d -m 700 "$STATE"
cd "$STATE"
mkdir -p logs pki etc sockets var
touch .lab
trap '(($? == 0)) || bash "$SCRIPTS/down.sh" "$STATE" --keep-logs' EXIT
export KUBECONFIG=$STATE/kubeconfig KUBECACHEDIR=$STATE/var/kubectl
write_credentials
write_node_config lab "$NODE_IP"
write_node_config lab-2 "$SECOND_NODE_IP"
start_node "$@"

for enter in enter enter-2; do wait_for 60 containerd "./$enter" test -S /run/containerd/containerd.sock; done
bash "$SCRIPTS/import-image.sh" "$STATE" pause '["sleep", "inf"]' ''
wait_for 180 "the API server" kubectl --request-timeout 5s get --raw /readyz
wait_for 120 "the node lab" node_is_ready lab ''
wait_for 120 "the node lab-2" node_is_ready lab-2 lab.invalid/second
wait_for 60 "the default service account" kubectl get serviceaccount default
