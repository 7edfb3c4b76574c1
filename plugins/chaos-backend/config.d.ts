/** How to reach an outside service. */
interface ConnectionConfig {
  /** The API's base address. */
  url?: string;
  /** @visibility secret */
  token?: string;
  /** A file that holds the token. It is read at every call. */
  tokenFile?: string;
  basicAuth?: {
    username: string | number;
    /** @visibility secret */
    password: string;
  };
  /** @deepVisibility secret */
  headers?: { [name: string]: string };
  /** Sent as `X-Scope-OrgID`. */
  tenant?: string | number;
  /** A private CA's certificate, in PEM. */
  caFile?: string;
  timeoutSeconds?: number;
}

interface PrometheusConfig extends ConnectionConfig {
  /** Labels and values that every series or alert must have. */
  matchers?: { [label: string]: string | number | boolean };
}

interface ServiceLabelsConfig extends PrometheusConfig {
  /** The labels that name a workload and, in a caller's metrics, what it called. */
  labels?: { service?: string; namespace?: string | false; peer?: string };
  /** The service label's value, from `{name}`, `{namespace}` and `{service}`. */
  serviceName?: string;
}

/** PromQL, with `{{selector}}` and `{{window}}`. */
interface TrafficQueriesConfig {
  series?: string;
  requestRate?: string;
  failureRate?: string;
  p95Ms?: string;
  p99Ms?: string;
}

interface SignalsConfig extends ServiceLabelsConfig {
  /** `prometheus`, `metrics`, `probes`, or a module's own. */
  type: string;
  windowSeconds?: number;
  queueLagMetrics?: string[];
  /** For `prometheus`, which measures it. Own queries take 15 by default. */
  scrapeIntervalSeconds?: number;
  /** For `prometheus`: `opentelemetry`, `istio`, `linkerd` or `span-metrics`. */
  preset?: string;
  queries?: TrafficQueriesConfig & {
    path?: TrafficQueriesConfig;
    queueLag?: string;
    collectorUp?: string;
  };
  /** For `metrics` and `probes`. */
  path?: string;
  paths?: { [service: string]: string };
  port?: number;
  ports?: { [service: string]: number };
}

interface IncidentSourceConfig extends ConnectionConfig {
  /** `csv`, `pagerduty`, `opsgenie`, `jira-service-management`, `compass`, `grafana-oncall`, `grafana-irm`, `alertmanager`, or a module's own. */
  type: string;
  /** For `csv`. */
  path?: string;
  timeZone?: string;
  dateOrder?: 'day-first' | 'month-first';
  /** From one of Faultline's columns, such as `service`, to its header in the file. */
  columns?: { [column: string]: string };
  /** For `pagerduty`. */
  account?: string;
  teamIds?: string[];
  /** For `opsgenie`, its successors and `grafana-irm`: a search in the system's own language. */
  query?: string;
  /** For `jira-service-management` and `compass`: the site's id. */
  cloudId?: string;
  /** For `grafana-oncall`. */
  teamId?: string;
  grafanaUrl?: string;
  /** For `alertmanager`: the Prometheus that knows the alerts that have ended. */
  history?: PrometheusConfig & { stepSeconds?: number };
  mapping?: {
    serviceLabels?: string[];
    severityLabels?: string[];
    typeLabels?: string[];
    services?: { [name: string]: string };
    severities?: { [word: string]: 'critical' | 'high' | 'medium' | 'low' };
    types?: { [text: string]: string };
    ignore?: { [label: string]: string | string[] };
  };
}

interface TraceSourceConfig extends PrometheusConfig {
  /** `file`, `jaeger`, `tempo`, `prometheus`, `async`, or a module's own. */
  type: string;
  /** For `file` and `async`: a file or a folder. */
  path?: string;
  asyncApiPublish?: 'receives' | 'sends';
  lookbackMinutes?: number;
  /** For `jaeger` and `tempo`. */
  services?: string[];
  tracesPerService?: number;
  api?: 'v3' | 'legacy';
  /** For `tempo`: its `query_end_cutoff`. 30 by default. */
  queryEndCutoffSeconds?: number;
  /** For `prometheus`: `service-graph` or `istio`. */
  preset?: string;
}

interface DrillsConfig {
  /** From 0.25 to 2. 1 by default. */
  sampleSeconds?: number;
  /** Older signals are missing signals. 60 by default. */
  maxSignalAgeSeconds?: number;
  /** A request of the load that takes longer has failed. 5 by default. */
  requestTimeoutSeconds?: number;
  baseline?: {
    seconds?: number;
    minSuccessRate?: number;
    minRequests?: number;
  };
  guards?: {
    latencyFactor?: number;
    /** Where the hypothesis has no `maxP99Ms`, a p99 under this trips no guard. 1000 by default. */
    latencyFloorMs?: number;
    latencySeconds?: number;
    objectiveSeconds?: number;
    objectiveErrorMargin?: number;
    darkSeconds?: number;
  };
  /** How long a fault may take to go before its cleanup is unconfirmed. 20 by default. */
  removalSeconds?: number;
  recovery?: {
    maxSeconds?: number;
    holdSeconds?: number;
    tolerance?: number;
    errorMargin?: number;
    latencyMarginMs?: number;
  };
}

export interface Config {
  chaos?: {
    /** How services are ranked: see docs/ranking.md. */
    ranking?: {
      /** Default: `faultline`. */
      model?: 'faultline' | 'chaosrank';
      /** How often every source is read, such as `{ minutes: 5 }` (the default) or `5m`. */
      refreshInterval?: string | { [unit: string]: number };
      /** From a name in traces or incidents to the service that it stands for. */
      aliases?: { [name: string]: string };
      /** How much a consumer depends on its producer: above 0, at most 1. Default: 0.5. */
      asyncWeight?: number;
      /** An edge that is traced less often, and not declared, is dropped. Default: 1. */
      minCallFrequency?: number;
      /** How far back incident systems are read. Default: 90. */
      incidentDays?: number;
      /** The `chaosrank` model's settings, with ChaosRank's defaults. */
      chaosrank?: {
        alpha?: number;
        beta?: number;
        decayLambda?: number;
        burstWindowMinutes?: number;
        minCallFrequency?: number;
      };
    };
    /** Pull requests and issues for findings: see docs/fixes.md. */
    fixes?: {
      /** Addresses of repositories, or of groups of them, that any entity may name besides the one that holds its catalog file. */
      repositories?: string[];
    };
    /** The path of the constraints document, in YAML or JSON. */
    constraints?: string;
    /** Users and groups who may drill any service, lift Stop all and release locks. */
    administrators?: string[];
    /** The service principals that may use Faultline, and the owners for whom each acts. */
    servicePrincipals?: Array<{
      subject: string;
      owners?: string[];
      administrator?: boolean;
    }>;
    /** Headers that a workload's requests can name, and the services that may receive them. */
    headerSets?: {
      [name: string]: {
        services: string[];
        /** @deepVisibility secret */
        headers?: { [name: string]: string };
        /**
         * Requests that sign in. Their cookies are kept, and `headers` may use what they take, as `{{name}}`.
         * @deepVisibility secret
         */
        signIn?: Array<{
          /** At the service that the signed-in request goes to. */
          path?: string;
          /** In place of `path`, for an identity provider. */
          url?: string;
          /** POST with a body or a form, and otherwise GET. */
          method?: string;
          headers?: { [name: string]: string };
          body?: string;
          form?: { [name: string]: string };
          expectedStatus?: number;
          expectedBody?: {
            contains?: string;
            lacks?: string;
            json?: { [path: string]: string | number | boolean };
          };
          take?: {
            [name: string]: {
              json?: string;
              header?: string;
              cookie?: string;
              after?: string;
              before?: string;
            };
          };
          protos?: string[];
        }>;
      };
    };
    /** The k6 scripts that a workload can name. Each runs with the rights of whatever sends the load. */
    k6Scripts?: {
      [name: string]: {
        path: string;
        /** The files that it imports or opens, from its own folder. */
        include?: string[];
        /** Those that it may be pointed at. */
        services: string[];
        /** @deepVisibility secret */
        env?: { [name: string]: string };
        /** The variable that gets the service's address. `BASE_URL` by default. */
        urlVariable?: string;
        /** The most iterations at once. 100 by default. */
        users?: number;
      };
    };
    drills?: DrillsConfig;
    generation?: {
      /** What a model may be sent and may write in a day (UTC), over all backends. 1,000,000 by default. */
      tokensPerDay?: number;
    };
    schedules?: {
      /** How long before a scheduled drill the teams in reach are told. 30 by default. */
      noticeMinutes?: number;
      /** A schedule pauses after this many failures in a row. 3 by default. */
      pauseAfterFailures?: number;
      /** The most schedules of one team. 50 by default. */
      perTeam?: number;
    };
    /** What this replica does: `drills` only runs drills, `portal` does all but that. `all` by default. */
    role?: 'all' | 'drills' | 'portal';
    limits?: {
      queuedDrills?: number;
      drillsPerBackend?: number;
      sampleDays?: number;
      reportDays?: number;
    };
    environments?: {
      [name: string]: {
        /** `kubernetes`, `sandbox`, `hosts`, or a module's own. */
        type: string;
        /** The only runner to use, unless an experiment names another. */
        runner?: string;
        /** Owners of namespaces or workloads that do not name their own. */
        owners?: Array<{ namespace: string; workload?: string; owner: string }>;
        /** Where a drill reads request rates, errors and latency. */
        signals?: SignalsConfig | SignalsConfig[];
        /** Silences the alerts of a drill's reach while it runs. */
        alertmanager?: ServiceLabelsConfig;
        /** The Prometheus API that evaluates the alert rules, if not that of `signals`. */
        rules?: ServiceLabelsConfig;
        /** The logs for a drill's diagnosis. `type` is `loki`, `pods`, `none`, or a module's own. Without it, Kubernetes gives those of its pods. */
        logs?: ServiceLabelsConfig & { type?: string };
        /** A module's source of alerts and silences, in place of `alertmanager` and `rules`. */
        alerts?: { type: string };
        /** A module's load driver, in place of the environment's own. */
        load?: { type?: string };
        /** The traces for a drill's diagnosis: `jaeger` or `tempo`. */
        traces?: TraceSourceConfig;
      };
    };
    incidents?: { [name: string]: IncidentSourceConfig };
    traces?: { [name: string]: TraceSourceConfig };
  };
}
