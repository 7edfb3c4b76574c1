import { EngineManifest } from '@faultline/core';
import type { KubernetesObject } from '@kubernetes/client-node';
import { Cluster, resourcePath } from '../../cluster';
import { ObjectRef } from './Engine';

/** The custom resources of one engine. An object that is not there gives undefined. */
export class EngineObjects {
  constructor(
    private readonly cluster: Cluster,
    private readonly apiVersion: string,
  ) {}

  async create(
    { namespace, plural }: ObjectRef,
    body: EngineManifest,
    signal: AbortSignal,
    dryRun?: 'All',
  ): Promise<void> {
    const path = resourcePath(this.apiVersion, namespace, plural);
    // Otherwise a field that this version of the engine lacks is dropped, and the fault changes.
    const query = { fieldValidation: 'Strict', dryRun };
    await this.cluster.request({ method: 'POST', path, query, body }, signal);
  }

  get<T>(ref: ObjectRef, signal: AbortSignal): Promise<T | undefined> {
    return this.cluster.requestOptional<T>({ path: this.pathOf(ref) }, signal);
  }

  async list<T>(
    { namespace, plural }: Omit<ObjectRef, 'name'>,
    signal: AbortSignal,
  ): Promise<T[]> {
    const path = resourcePath(this.apiVersion, namespace, plural);
    return (
      (
        await this.cluster.requestOptional<{ items: T[] | null }>(
          { path },
          signal,
        )
      )?.items ?? []
    );
  }

  /** A merge patch, since status is no subresource and replacing the object would wipe it. */
  patch<T>(
    ref: ObjectRef,
    body: object,
    signal: AbortSignal,
  ): Promise<T | undefined> {
    return this.cluster.requestOptional<T>(
      { method: 'PATCH', path: this.pathOf(ref), body },
      signal,
    );
  }

  async delete(ref: ObjectRef, signal: AbortSignal): Promise<void> {
    await this.cluster.requestOptional(
      { method: 'DELETE', path: this.pathOf(ref) },
      signal,
    );
  }

  private pathOf({ namespace, plural, name }: ObjectRef): string {
    return resourcePath(this.apiVersion, namespace, plural, name);
  }
}

/** A sentence on what holds a deleted object back, or undefined if it has not been deleted. */
export function heldByFinalizer({
  kind,
  metadata,
}: KubernetesObject): string | undefined {
  return (
    metadata?.deletionTimestamp &&
    `The ${kind} ${
      metadata.name
    } is being deleted, and is held by the finalizer ${metadata.finalizers?.join(
      ', ',
    )}.`
  );
}
