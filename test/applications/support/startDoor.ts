import { Agent, request } from 'node:http';
import { serve } from '@faultline/test-support';

export interface Answer {
  path: string;
  /** 0 where the service gave none. */
  status: number;
  ms: number;
}

export interface Door {
  url: string;
  /** What clients got since the last call. */
  takeAnswers(): Answer[];
  stop(): Promise<void>;
}

/** A load balancer for one service, which notes every answer: the truth that verdicts are held to. */
export async function startDoor(serviceUrl: string): Promise<Door> {
  const answers: Answer[] = [];
  // Under gunicorn's 2 s, so that no request meets a connection that is just being closed.
  const agent = new Agent({ keepAlive: true, timeout: 1000 });
  const server = await serve(({ url: path = '/', method }, response) => {
    const began = performance.now();
    const note = (status: number) =>
      answers.push({ path, status, ms: performance.now() - began });
    request(serviceUrl + path, { method, agent }, reply => {
      note(reply.statusCode!);
      reply.pipe(response.writeHead(reply.statusCode!));
    })
      .on('error', () => {
        note(0);
        response.destroy();
      })
      .end();
  });
  return {
    url: server.url,
    takeAnswers: () => answers.splice(0),
    async stop() {
      await server.close();
      agent.destroy();
    },
  };
}
