import { LoggerService } from '@backstage/backend-plugin-api';
import {
  Check,
  LABELS,
  LoadPlan,
  LoadRun,
} from '@faultline/plugin-chaos-common';
import { checkThat, LoadDriver } from '@faultline/plugin-chaos-node';
import { checkLoadPlan } from '@faultline/workload';
import type { V1Job } from '@kubernetes/client-node';
import { checkRights, Cluster, ClusterError, resourcePath } from '../cluster';
import { NamespaceReader } from '../environment/NamespaceReader';
import { searchNamespaces } from '../environment/searchNamespaces';
import { admissionOf } from './admissionOf';
import { homeOf } from './homeOf';
import { JobSettings } from './JobSettings';
import { LOAD_CONTAINER, loadJob, loadSelector, orderSecret } from './loadJob';
import { LoadOrder } from './LoadOrder';
import { LoadPods, podsNeeded, shareOf } from './LoadPods';
import { waitForLoadPods } from './waitForLoadPods';
import { writeOrder } from './writeOrder';

/** Long enough to pull the image. */
const START_TIMEOUT_MS = 120_000;
const REMOVE_TIMEOUT_MS = 10_000;
/** The last ticks may still be on their way at the deadline. */
const FOLLOW_GRACE_MS = 10_000;
export const JOB_RIGHTS = [
  ...['create', 'list', 'delete'].map(verb => ({
    verb,
    group: 'batch',
    resource: 'jobs',
  })),
  { verb: 'create', resource: 'secrets' },
  { verb: 'get', resource: 'pods/log' },
];
/** A profile is started by a signal to each pod. */
export const PROFILE_RIGHTS = ['get', 'create'].map(verb => ({
  verb,
  resource: 'pods/exec',
}));

export interface JobLoadOptions {
  cluster: Cluster;
  reader: NamespaceReader;
  logger: LoggerService;
  image: string;
  loadJob?: JobSettings;
}

const jobsPath = (namespace: string, ...name: string[]): string =>
  resourcePath('batch/v1', namespace, 'jobs', ...name);

/** Sends load from a Job in the namespace of one of the plan's receivers. */
export class JobLoadDriver implements LoadDriver {
  constructor(private readonly options: JobLoadOptions) {}

  async check(plan: LoadPlan, signal: AbortSignal): Promise<Check[]> {
    const { cluster, reader } = this.options;
    const id = 'load-reachable';
    try {
      checkLoadPlan(plan);
      homeOf(plan);
      await writeOrder(reader, plan, signal);
    } catch (error) {
      const message = `A Job cannot send this load: ${
        (error as Error).message
      }`;
      const remedy =
        'Send the requests to a service that has a Kubernetes Service with a port named "http", or "grpc" for gRPC.';
      return [{ id, passed: false, message, remedy }];
    }
    const { namespace } = homeOf(plan);
    const rights = await checkRights(
      cluster,
      {
        id: 'load-permitted',
        namespace,
        rights: plan.profile ? [...JOB_RIGHTS, ...PROFILE_RIGHTS] : JOB_RIGHTS,
      },
      signal,
    );
    // Without the rights, a dry run would only say the same.
    if (!rights.passed) return [rights];
    const remedy =
      "Give the Job what the policy asks for, under the environment's load.job.";
    return [
      await checkThat({ id, remedy }, async () => {
        await this.#postJob(plan, podsNeeded(plan), signal, 'All');
        return `A Job in ${namespace} will send the load.`;
      }),
      rights,
    ];
  }

  async start(plan: LoadPlan, signal: AbortSignal): Promise<LoadRun> {
    const { cluster, reader } = this.options;
    checkLoadPlan(plan);
    const podCount = podsNeeded(plan);
    const order = await writeOrder(reader, shareOf(plan, podCount), signal);
    const { namespace } = homeOf(plan);
    const starting = AbortSignal.any([
      signal,
      AbortSignal.timeout(START_TIMEOUT_MS),
    ]);
    const following = new AbortController();
    const followUntil = setTimeout(
      () => following.abort(),
      Date.parse(plan.deadline) - Date.now() + FOLLOW_GRACE_MS,
    ).unref();
    const stop = () => {
      clearTimeout(followUntil);
      following.abort();
      return this.#removeIn(
        namespace,
        plan.drillId,
        AbortSignal.timeout(REMOVE_TIMEOUT_MS),
      );
    };
    try {
      await this.#removeIn(namespace, plan.drillId, starting);
      const job = await this.#create(namespace, order, podCount, starting);
      const names = await waitForLoadPods(cluster, job, starting);
      const pods = new LoadPods(
        cluster,
        names.map(pod => ({ namespace, pod, container: LOAD_CONTAINER })),
      );
      await pods.follow(following.signal, starting);
      return {
        takeTicks: () => pods.takeTicks(),
        playProfile: ordering => pods.tell('play', ordering),
        endProfile: ordering => pods.tell('end', ordering),
        stop,
      };
    } catch (error) {
      // By label, since a create whose reply was lost may have made the Job all the same.
      await stop().catch(cause =>
        this.options.logger.warn(
          `The load Job of drill ${plan.drillId} may be left until its deadline`,
          cause,
        ),
      );
      throw error;
    }
  }

  async listDrills(signal: AbortSignal): Promise<string[]> {
    const { cluster, reader } = this.options;
    const jobs = await searchNamespaces(reader.namespaces, namespace =>
      cluster.list<V1Job>(
        jobsPath(namespace),
        { labelSelector: loadSelector() },
        signal,
      ),
    );
    return [
      ...new Set(jobs.map(({ metadata }) => metadata!.labels![LABELS.drill])),
    ];
  }

  async remove(drillId: string, signal: AbortSignal): Promise<void> {
    const removals = this.options.reader.namespaces.map(namespace =>
      this.#removeIn(namespace, drillId, signal),
    );
    // One namespace's failure must not leave load running in another.
    await Promise.allSettled(removals);
    await Promise.all(removals);
  }

  async #postJob(
    plan: LoadPlan,
    podCount: number,
    signal: AbortSignal,
    dryRun?: 'All',
  ): Promise<V1Job> {
    const { cluster, reader, image, loadJob: settings } = this.options;
    const to = homeOf(plan);
    return cluster.request(
      {
        method: 'POST',
        path: jobsPath(to.namespace),
        query: { fieldValidation: 'Strict', dryRun },
        body: loadJob(
          plan,
          image,
          podCount,
          await admissionOf(reader, to, settings, signal),
        ),
      },
      signal,
    );
  }

  async #create(
    namespace: string,
    order: LoadOrder,
    podCount: number,
    signal: AbortSignal,
  ): Promise<V1Job> {
    const { cluster } = this.options;
    const job = await this.#postJob(order.plan, podCount, signal);
    // Not `request`, whose error would pass on a refusal that may quote the Secret.
    const { status } = await cluster.requestText(
      {
        method: 'POST',
        path: resourcePath('v1', namespace, 'secrets'),
        body: orderSecret(job, order),
      },
      signal,
    );
    if (status >= 300)
      throw new ClusterError(
        `The cluster answered ${status} to the load's Secret. Check the role, quotas and admission policies of ${namespace}.`,
        status,
      );
    return job;
  }

  async #removeIn(
    namespace: string,
    drillId: string,
    signal: AbortSignal,
  ): Promise<void> {
    const { cluster } = this.options;
    const jobs = await cluster.list<V1Job>(
      jobsPath(namespace),
      { labelSelector: loadSelector(drillId) },
      signal,
    );
    for (const { metadata } of jobs) {
      await cluster.requestOptional(
        // Without a policy, a Job's pods are orphaned and keep sending.
        {
          method: 'DELETE',
          path: jobsPath(namespace, metadata!.name!),
          query: { propagationPolicy: 'Background' },
        },
        signal,
      );
    }
  }
}
