import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { KubeConfig, V1Status } from '@kubernetes/client-node';
import { ClusterError } from './ClusterError';
import { loadClient } from './loadClient';
import { untilAborted } from './untilAborted';

export interface ContainerRef {
  namespace: string;
  pod: string;
  container: string;
}

export interface ExecResult {
  exitCode: number;
  stdout: string;
  stderr: string;
}

export interface ExecRequest extends ContainerRef {
  command: string[];
}

export async function execInContainer(
  kubeConfig: KubeConfig,
  { namespace, pod, container, command }: ExecRequest,
  signal: AbortSignal,
): Promise<ExecResult> {
  const { Exec } = await loadClient();
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const output = Promise.all([text(stdout), text(stderr)]);
  const ended = untilAborted(
    new Promise<V1Status>((resolve, reject) => {
      new Exec(kubeConfig)
        .exec(
          namespace,
          pod,
          container,
          command,
          stdout,
          stderr,
          null,
          false,
          resolve,
        )
        .then(
          socket => {
            socket.on('close', () =>
              reject(
                new Error('the connection closed before the command ended'),
              ),
            );
            const close = () => socket.terminate();
            ended.then(close, close);
          },
          event => {
            const status = /response: (\d+)/.exec(event.message)?.[1];
            reject(
              status
                ? new ClusterError(
                    `The cluster answered ${status} to exec in ${pod}/${container}.`,
                    Number(status),
                  )
                : event,
            );
          },
        );
    }),
    signal,
  );
  const status = await ended;
  const exitCode =
    status.status === 'Success'
      ? '0'
      : status.details?.causes?.find(({ reason }) => reason === 'ExitCode')
          ?.message;
  if (!exitCode)
    throw new ClusterError(
      `Cannot exec in ${pod}/${container}: ${status.message}`,
      status.code,
    );
  const [out, err] = await untilAborted(output, signal);
  return { exitCode: Number(exitCode), stdout: out, stderr: err };
}
