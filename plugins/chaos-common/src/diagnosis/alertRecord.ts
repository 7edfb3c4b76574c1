/** One stretch during which one alert was pending or firing. Times are in epoch seconds. */
export interface AlertEpisode {
  name: string;
  service: string;
  state: 'pending' | 'firing';
  since: number;
  until: number;
  /** Whether it reached the system that pages. Null where that cannot be told. */
  reachedAlertmanager: boolean | null;
}

export interface AlertRule {
  name: string;
  query: string;
  /** Its `for`, the longest range in its query, and one evaluation. */
  neededSeconds: number;
}

/** What the alerting systems did about the services in reach, up to `end` in epoch seconds. */
export interface AlertRecord {
  episodes: AlertEpisode[];
  rules: AlertRule[];
  end: number;
}

/** How a service was hurt. `down`: it gave no reading at all. */
export type HarmKind = 'errors' | 'latency' | 'down';
