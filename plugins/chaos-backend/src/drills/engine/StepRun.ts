import { Clock } from '@faultline/connectors';
import { Sample, Step } from '@faultline/plugin-chaos-common';
import { PreparedFault } from '../../preflight/DrillPlan';
import { Intent } from '../state/DrillEvent';
import { Removal } from '../state/Removal';
import { InjectionRun } from './InjectionRun';
import { FaultProbe } from './Sampler';

export function intentOf(
  { runner, request, plan }: PreparedFault,
  step: number,
): Intent {
  return {
    id: request.drillId,
    step,
    service: request.target.service.id,
    runner: runner.name,
    replicas: request.replicas,
    state: plan.state,
    manualRemoval: plan.manualRemoval,
  };
}

/** One step of a drill: before its fault, while that is live, and after it. */
export class StepRun implements FaultProbe {
  /** Set from its intent on. */
  id?: string;
  injection?: InjectionRun;
  isPreparing = false;
  /** What kept it from starting when it was last tried. */
  blocker?: string;
  /** Set once its removal has ended. */
  removal?: Removal;
  private removing?: Promise<Removal>;

  constructor(
    readonly index: number,
    readonly step: Step,
    private readonly clock: Clock,
  ) {}

  /** Its fault, until removal begins. */
  get live(): InjectionRun | undefined {
    return this.removing ? undefined : this.injection;
  }

  /** The caller must have stored its intent. */
  inject(fault: PreparedFault): void {
    this.id = fault.request.drillId;
    this.injection = new InjectionRun(fault, this.clock);
  }

  /** Only the first call removes it. */
  remove(seconds: number): Promise<Removal> {
    this.removing ??= this.injection!.remove(seconds).then(
      removal => (this.removal = removal),
    );
    return this.removing;
  }

  async refresh(): Promise<void> {
    await this.live?.refresh();
  }

  latest(): Sample['fault'] {
    if (this.live) return this.live.latest();
    const isInDoubt = this.injection && this.removal?.goneAt === undefined;
    return { status: isInDoubt ? 'pending' : 'absent', affectedReplicas: [] };
  }
}
