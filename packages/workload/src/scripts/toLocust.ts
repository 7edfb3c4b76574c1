import { LoadScript } from '@faultline/plugin-chaos-common';
import { scriptData, ScriptSource } from './scriptData';

export function toLocust(source: ScriptSource): LoadScript {
  const { variables, json } = scriptData(source);
  const text = `# A workload from Faultline. Set these environment variables, then: locust -f locustfile.py --headless
${variables.map(name => `#   ${name}`).join('\n')}
import json
import os
import random
import time

import gevent
from gevent.pool import Group
from locust import FastHttpUser, task
from locust.exception import StopUser

WORKLOAD = json.loads(r'''${json}''')
REQUESTS = WORKLOAD["requests"]
for request in REQUESTS:
    request["url"] = os.environ[request["urlFrom"]].rstrip("/") + request["path"]
    request["headers"] = {"Content-Type": "application/json"} if "body" in request else {}
    for header, variable in request["headersFrom"].items():
        request["headers"][header] = os.environ[variable]


class Workload(FastHttpUser):
    """One user, who starts each request on time however slowly earlier ones are answered."""

    fixed_count = 1
    host = os.environ[REQUESTS[0]["urlFrom"]]
    concurrency = 10000
    connection_timeout = network_timeout = WORKLOAD["timeoutSeconds"]
    insecure = False

    def send(self, request):
        with self.client.request(
            request["method"],
            request["url"],
            name=request["path"],
            data=request["body"].encode() if "body" in request else None,
            headers=dict(request["headers"]),
            allow_redirects=False,
            catch_response=True,
        ) as response:
            status = response.status_code
            expected = request.get("expectedStatus")
            if status == expected if expected else 0 < status < 400:
                response.success()
            else:
                response.failure(f"HTTP {status}" if status else "no answer")

    @task
    def play(self):
        weights = [request["weight"] for request in REQUESTS]
        in_flight = Group()
        start = time.monotonic()
        due = 0.0
        for second, rate in enumerate(WORKLOAD["rps"]):
            count, due = divmod(due + rate, 1)
            for index, request in enumerate(random.choices(REQUESTS, weights, k=int(count))):
                gevent.sleep(max(0, start + second + index / count - time.monotonic()))
                in_flight.spawn(self.send, request)
        in_flight.join()
        gevent.spawn(self.environment.runner.quit)
        raise StopUser()
`;
  return { tool: 'locust', fileName: 'locustfile.py', text };
}
