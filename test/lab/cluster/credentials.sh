# The cluster's certificates, its administrator's token and kubeconfigs.

write_kubeconfig() { # FILE SERVER TOKEN
  cat >"$1" <<END
apiVersion: v1
kind: Config
current-context: lab
clusters: [{name: lab, cluster: {server: "$2", certificate-authority-data: "$(base64 -w0 pki/ca.crt)"}}]
users: [{name: lab, user: {token: "$3"}}]
contexts: [{name: lab, context: {cluster: lab, user: lab}}]
END
}

issue_cert() { # NAME SUBJECT SUBJECT_ALT_NAMES
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 \
    -CA pki/ca.crt -CAkey pki/ca.key -keyout "pki/$1.key" -out "pki/$1.crt" -subj "$2" \
    -addext basicConstraints=CA:FALSE -addext "subjectAltName=$3" 2>>logs/openssl.log
}

write_credentials() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 \
    -keyout pki/ca.key -out pki/ca.crt -subj /CN=lab-ca 2>>logs/openssl.log
  issue_cert server /CN=lab "IP:127.0.0.1,IP:$NODE_IP,IP:$SECOND_NODE_IP,IP:$API_SERVICE_IP,DNS:kubernetes.default.svc"
  issue_cert kubelet-client /O=system:masters/CN=apiserver DNS:apiserver
  openssl ecparam -name prime256v1 -genkey -noout -out pki/sa.key
  local token
  token=$(openssl rand -hex 24)
  # One admin token serves every component. RBAC is on, so service accounts get real refusals.
  echo "$token,lab-admin,lab-admin,system:masters" >pki/tokens.csv
  write_kubeconfig kubeconfig "https://127.0.0.1:$API_PORT" "$token"
  write_kubeconfig etc/kubeconfig "https://$NODE_IP:6443" "$token"
}
