# The shop's constraints with a short fault, and a success rate that so few requests can prove.
durationSeconds: 5
workloads:
  rps: 12
  allowWrites: true
blastRadius:
  replicas: all
  maxErrorRate: { default: 0.5, max: 1 }
hypothesis:
  minSuccessRate: 0.9
  maxP99Ms: 2000
