# What keeps the lab apart from its host: cgroups, mounts and a network of its own.

# Prints "FOLDER MOUNT_POINT TYPE OPTIONS" for each hierarchy: FOLDER is the caller's own cgroup.
own_cgroups() {
  local controllers path
  while IFS=: read -r _ controllers path; do
    if [[ -n $controllers ]]; then
      findmnt -rn -t cgroup -O "$controllers" -o TARGET | sed "s|.*|&${path%/} & cgroup $controllers|;q"
    else
      findmnt -rn -t cgroup2 -o TARGET | sed "s|.*|&${path%/} & cgroup2 rw|;q"
    fi
  done </proc/self/cgroup
}

# A new v1 cpuset is empty, and accepts no process.
inherit_cpuset() { # FOLDER
  [[ -e $1/cpuset.cpu_exclusive ]] || return 0
  cat "$1/../cpuset.cpus" >"$1/cpuset.cpus"
  cat "$1/../cpuset.mems" >"$1/cpuset.mems"
}

# The lab's cgroups are children of the caller's, so the caller's limits still hold for it.
create_cgroups() {
  local name=lab-$$ parent mount_point type options
  own_cgroups | while read -r parent mount_point type options; do
    mkdir "$parent/$name"
    echo "$parent/$name $mount_point $type $options" >>cgroups
    inherit_cpuset "$parent/$name"
    # By default the whole cluster would weigh as much as one busy process beside it.
    if [[ -e $parent/$name/cpu.shares ]]; then echo 8192 >"$parent/$name/cpu.shares"; fi
  done
}

# Like system.slice on a real node. Beside the pods' cgroup, each busy thread of a daemon would
# weigh half as much as all pods together.
group_daemons() {
  local mount_point type options
  while read -r _ mount_point type options; do
    [[ $type == cgroup && ,$options, =~ ,(cpu|memory), ]] || continue # the kubelet wants these two alike
    mkdir "$mount_point/system"
    echo $$ >"$mount_point/system/cgroup.procs"
  done <cgroups
}

isolate_mounts() {
  local mount_point type options setting
  mount -t sysfs -o ro sysfs /sys # shows the lab's network devices
  mount -t tmpfs tmpfs /sys/fs/cgroup
  while read -r _ mount_point type options; do # remounted here, the lab's cgroup is the root
    mkdir -p "$mount_point"
    mount -t "$type" -o "$options" cgroup "$mount_point"
  done <cgroups

  # Machine-wide sysctls are read-only; the six that the kubelet insists on are plain files.
  mount --bind /proc/sys /proc/sys
  mount --bind /proc/sys/net /proc/sys/net
  mount -o remount,bind,ro /proc/sys
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    install -D -m 644 /dev/null "etc/sysctl/${setting%=*}"
    echo "${setting#*=}" >"etc/sysctl/${setting%=*}"
    mount --bind "etc/sysctl/${setting%=*}" "/proc/sys/${setting%=*}"
  done
}

# The kubelet, containerd and CNI have fixed paths under these three.
mount_node_folders() { # NAME
  mkdir -p "var/$1/lib" "var/$1/log"
  mount -t tmpfs tmpfs /run
  mount --bind "var/$1/lib" /var/lib
  mount --bind "var/$1/log" /var/log
  mount --make-rshared / # for the kubelet; unshare has already cut the tie to the host
}

create_network() { # NAME ADDRESS
  hostname "$1"
  ip link set lo up
  ip link add lab0 address 02:00:00:00:00:01 type bridge # a fixed MAC survives pod churn
  ip address add "$2/24" dev lab0
  ip link set lab0 up
  ip route add "$SERVICE_CIDR" dev lab0 # there is no default route for ClusterIPs to match
  echo 1 >/proc/sys/net/ipv4/ip_forward
  echo 1 >/proc/sys/net/bridge/bridge-nf-call-iptables
}

# Each node has an end of one veth pair, called `peer`.
route_to_node() { # ADDRESS
  ip link set peer up
  ip route add "$1" dev peer
  ip route add "${1%.*}.0/24" via "$1"
}
