#!/usr/bin/env bash
# down.sh STATE [--keep-logs]: stops a lab and removes its folder. Safe to run twice, or after a failed start.
source "$(dirname "$0")/common.sh"

[[ -e $1/.lab ]] || exit 0
cd "$1"
rm -f lab.json app-config.yaml

is_running() { # PID START_TIME: the start time guards against a reused PID
  local state started
  read -r state started < <(sed 's/.*) //' "/proc/$1/stat" 2>/dev/null | cut -d' ' -f1,20) || return 1
  [[ $started == "$2" && $state != Z ]]
}

stop() { # PID_FILE
  local pid started tries=300
  [[ -e $1 ]] || return 0
  read -r pid started <"$1"
  if is_running "$pid" "$started"; then kill -KILL "$pid"; fi
  while is_running "$pid" "$started"; do
    ((--tries)) || die "process $pid did not end"
    sleep 0.1
  done
  rm "$1"
}

# Ending the lab's PID 1 ends every daemon and pod. The mounts, links and firewall rules go with
# the namespaces, so only the cgroups are left to remove.
stop relay.pid
stop init.pid

if [[ -e cgroups ]]; then
  while read -r folder _; do
    tries=50
    while [[ -d $folder ]] && ! find "$folder" -depth -type d -exec rmdir {} + 2>/dev/null; do
      ((--tries)) || die "$folder is still in use"
      sleep 0.1
    done
  done <cgroups
fi

rm -rf --one-file-system cgroups enter enter-2 kubectl kubeconfig faultline.kubeconfig sockets pki etc var
[[ ${2-} != --keep-logs ]] || exit 0
rm -rf logs .lab
rmdir --ignore-fail-on-non-empty "$1"
