import { createApiRef } from '@backstage/core-plugin-api';
import {
  RouteArguments,
  RouteName,
  RouteReply,
  IncidentHints,
  UploadKind,
} from '@faultline/plugin-chaos-common';

export interface Upload {
  kind: UploadKind;
  file: File;
  hints?: IncidentHints;
  /** Called with the share of the file that has been sent. */
  onProgress(share: number): void;
  signal: AbortSignal;
}

export type RouteCalls = {
  [Name in Exclude<RouteName, 'upload'>]: (
    ...args: RouteArguments<Name>
  ) => Promise<RouteReply<Name>>;
};

/** A method for each route of the chaos backend. A reply that is not a success rejects with a `ResponseError`. */
export interface ChaosApi extends RouteCalls {
  upload(upload: Upload): Promise<void>;
}

export const chaosApiRef = createApiRef<ChaosApi>({
  id: 'plugin.chaos.service',
});
