# What every script of the lab shares. Each takes the state folder as its first argument.
set -euo pipefail

SCRIPTS=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/faultline
# A node's address is the first of its pods' /24.
NODE_IP=10.244.0.1 SECOND_NODE_IP=10.244.1.1
POD_CIDR=10.244.0.0/23 SERVICE_CIDR=10.96.0.0/24 API_SERVICE_IP=10.96.0.1
export PATH=$CACHE/conda/bin:$CACHE/debian/usr/bin:$CACHE/debian/bin:$PATH:/usr/sbin:/sbin

die() { echo "$*" >&2; exit 1; }

start() { "$@" >"logs/${LOG:-$1}.log" 2>&1 & }

wait_for() { # SECONDS WHAT COMMAND...
  local deadline=$((SECONDS + $1)) what=$2
  shift 2
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || die "Timed out waiting for $what. See $STATE/logs."
    sleep 0.3
  done
}
