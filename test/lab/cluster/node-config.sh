# The configuration of containerd, the pod network, the kubelet and kube-proxy.

write_node_config() { # NAME ADDRESS
  local etc=$STATE/etc/$1
  mkdir -p "$etc/cni"
  cat >"$etc/containerd.toml" <<END
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]   # would create /opt/containerd
[plugins."io.containerd.grpc.v1.cri"]
  sandbox_image = "lab.invalid/pause:1"
  restrict_oom_score_adj = true                        # lowering it needs CAP_SYS_RESOURCE
  disable_apparmor = true
  [plugins."io.containerd.grpc.v1.cri".cni]
    bin_dir = "$CACHE/conda/lib/cni"
    conf_dir = "$etc/cni"
END
  cat >"$etc/cni/10-lab.conflist" <<END
{"cniVersion": "1.0.0", "name": "lab", "plugins": [
  {"type": "bridge", "bridge": "lab0", "isDefaultGateway": true, "hairpinMode": true,
   "ipam": {"type": "host-local", "ranges": [[{"subnet": "${2%.*}.0/24", "gateway": "$2"}]]}}]}
END
  cat >"$etc/kubelet.yaml" <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
authentication: {x509: {clientCAFile: "$STATE/pki/ca.crt"}}
tlsCertFile: "$STATE/pki/server.crt"
tlsPrivateKeyFile: "$STATE/pki/server.key"
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
oomScoreAdj: 0
protectKernelDefaults: true        # only compare sysctls, never write them
clusterDomain: cluster.local
clusterDNS: [$NODE_IP]
resolvConf: ""                     # keep the host's resolver out of pods
volumePluginDir: /var/lib/kubelet/volume-plugins
imageGCHighThresholdPercent: 100   # a collected image could never be pulled again
evictionHard: {memory.available: 100Mi}   # no disk signals: the disk is the host's
END
  cat >"$etc/kube-proxy.yaml" <<END
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
clientConnection: {kubeconfig: "$STATE/etc/kubeconfig"}
mode: iptables
clusterCIDR: $POD_CIDR
oomScoreAdj: 0
conntrack: {maxPerCore: 0}         # the conntrack table's size is machine-wide
END
}
