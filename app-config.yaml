# The demonstration portal. `npm start` adds the sandbox, and the lab while that is up.
app:
  title: Faultline
  baseUrl: http://localhost:7007
  disableStaticFallbackCache: true

organization:
  name: Example Shop

backend:
  baseUrl: http://localhost:7007
  listen:
    host: 127.0.0.1
    port: 7007
  database:
    client: better-sqlite3
    connection:
      directory: .faultline/data
  actions:
    pluginSources: [chaos]
  csp:
    upgrade-insecure-requests: false

auth:
  providers:
    # Safe only because the portal listens on loopback.
    guest:
      userEntityRef: user:default/guest
      dangerouslyAllowOutsideDevelopment: true

permission:
  enabled: true

catalog:
  rules:
    - allow: [API, Component, Domain, Group, Location, Resource, System, User]
  locations:
    - type: file
      target: examples/catalog/all.yaml

# The shop is small, and its catalog is still empty when the first index is built.
search:
  collators:
    catalog:
      schedule: &often
        frequency: { seconds: 30 }
        timeout: { minutes: 1 }
        initialDelay: { seconds: 15 }
    chaos:
      schedule: *often

chaos:
  constraints: examples/constraints/shop.yaml
  administrators: [group:default/platform]
  traces:
    example:
      type: file
      path: examples/traces
  incidents:
    example:
      type: csv
      path: examples/incidents.csv
  # Short windows, so that a first drill ends within a minute.
  drills:
    baseline:
      seconds: 10
    recovery:
      maxSeconds: 60
      holdSeconds: 3
