import { Constraints } from '@faultline/core';
import { LoadPlan, RateSeries } from '@faultline/plugin-chaos-common';
import {
  FaultPlan,
  FaultRequest,
  Runner,
  SignalSource,
} from '@faultline/plugin-chaos-node';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { Located } from './locate';
import { SignalPlan } from './planSignals';

export interface PreparedFault {
  runner: Runner;
  request: FaultRequest;
  plan: FaultPlan;
}

/** All that one step needs, resolved against the environment as it is now. */
export interface StepPlan extends SignalPlan {
  located: Located;
  /** As the target's team has narrowed them. */
  constraints: Constraints;
  fault: PreparedFault;
}

/** The first step's plan, which locates and watches the whole reach, with what all steps share. */
export interface DrillPlan extends StepPlan {
  configured: ConfiguredEnvironment;
  signals: SignalSource;
  load?: LoadPlan;
  rates?: RateSeries;
  furtherSteps: StepPlan[];
}
