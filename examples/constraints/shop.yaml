# What any experiment on the example shop may be. Every fault is allowed, since none is listed.
durationSeconds: 15
workloads:
  rps: 10
  maxRps: 100
  allowWrites: true
blastRadius:
  # Most of the shop runs one replica.
  replicas: all
  maxDurationSeconds: 180
  maxErrorRate: { default: 0.5, max: 1 }
hypothesis:
  minSuccessRate: 0.98
  maxP99Ms: 3000
