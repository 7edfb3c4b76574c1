#!/usr/bin/env bash
# Installs the lab's programs into the cache, once for all labs and checkouts of a user.
source "$(dirname "$0")/common.sh"

CONDA_PACKAGES="kubernetes-server=1.34.3 kubernetes-node=1.34.3 kubernetes-client=1.34.3 etcd=3.4.16
  runc=1.4.1 cni-plugins=1.3.0 prometheus=2.34.0 jaeger=1.31.0"
# Unpacked, because installing them would start services on the host.
UNPACKED_PACKAGES="containerd busybox-static prometheus-alertmanager"
# PROGRAM PACKAGE. These need shared libraries, so apt installs whichever is missing.
HOST_PROGRAMS="iptables iptables
openssl openssl
pgrep procps
ss iproute2
$(grep -v '^#' "$SCRIPTS/../../../plugins/chaos-backend-module-kubernetes/toolbox/system-programs.txt")"

is_installed() { [[ $(cat "$CACHE/$1/.installed" 2>/dev/null) == "$2" ]]; } # FOLDER PACKAGES

update_apt() {
  command -v apt-get >/dev/null || die "The lab needs apt (Debian 12). Elsewhere, use kind: see docs/lab.md."
  [[ -n ${apt_is_updated-} ]] || apt-get -qq update
  apt_is_updated=yes
}

install_conda_packages() {
  is_installed conda "$CONDA_PACKAGES" && return
  command -v micromamba >/dev/null || die "The lab installs Kubernetes from conda-forge. Install micromamba first."
  echo "Installing Kubernetes, Prometheus and Jaeger into $CACHE (about 1 GB) ..."
  rm -rf "$CACHE/conda"
  micromamba create -q -y -p "$CACHE/conda" --override-channels -c conda-forge $CONDA_PACKAGES
  echo "$CONDA_PACKAGES" >"$CACHE/conda/.installed"
}

unpack_debian_packages() {
  is_installed debian "$UNPACKED_PACKAGES" && return
  echo "Unpacking $UNPACKED_PACKAGES into $CACHE ..."
  update_apt
  rm -rf "$CACHE/debian"
  mkdir "$CACHE/debian"
  cd "$CACHE/debian"
  apt-get -qq -o APT::Sandbox::User=root download $UNPACKED_PACKAGES
  for archive in *.deb; do dpkg -x "$archive" . && rm "$archive"; done
  echo "$UNPACKED_PACKAGES" >.installed
}

install_host_programs() {
  local program package missing=()
  while read -r program package; do
    command -v "$program" >/dev/null || missing+=("$package")
  done <<<"$HOST_PROGRAMS"
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]} with apt ..."
  update_apt
  DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "${missing[@]}"
}

mkdir -p "$CACHE"
exec 9>"$CACHE/lock"
flock 9
install_conda_packages
unpack_debian_packages
install_host_programs
