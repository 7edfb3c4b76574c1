import { PlannedEdge, SweptRequest } from '@faultline/core';
import {
  ProxyCommand,
  ProxyReport,
  SweepResult,
  SweepSettings,
} from '@faultline/plugin-chaos-common';
import { MixSender } from '../mix/MixSender';

/** The proxies on one service's calls. */
export interface Tap {
  from: string;
  command(command: ProxyCommand, signal: AbortSignal): Promise<ProxyReport[]>;
}

export interface SweepOptions {
  /** One for each entry of the sender's mix. */
  routes: SweptRequest[];
  sender: Pick<MixSender, 'send'>;
  taps: Tap[];
  edges: PlannedEdge[];
  settings: SweepSettings;
  /** Of all its requests, the control group's too. */
  maxRps: number;
  /** A slower answer counts as none. */
  maxLatencyMs: number;
  /** The command that runs this sweep, word by word. */
  command: string[];
  signal: AbortSignal;
  onProgress?(result: SweepResult): void;
}
