# The image that injects faults and sends load. Unverified: no Docker engine has built this file.
# The tests run the lab's image, which has the same list of programs and the same bundles.
#
#   npm run toolbox:bundle
#   docker build -t REGISTRY/faultline-toolbox:TAG plugins/chaos-backend-module-kubernetes/toolbox
FROM node:24-bookworm-slim
COPY system-programs.txt /tmp/
# nft reads protocol names from netbase.
RUN apt-get update \
  && awk '!/^#/ { print $2 }' /tmp/system-programs.txt | xargs apt-get install -y --no-install-recommends netbase \
  && rm -rf /var/lib/apt/lists/* /tmp/system-programs.txt
# Only for drills whose load is a k6 script. k6 is under the AGPL.
COPY --from=grafana/k6:1.2.3 /usr/bin/k6 /usr/bin/k6
COPY dist/ /opt/faultline/
USER 65532:65532
ENTRYPOINT []
CMD ["node", "--version"]
