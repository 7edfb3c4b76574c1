// Serves another server's page, so that a sandbox can list that server as a service.
const { createServer } = require('node:http');

createServer(async (_, response) =>
  response.end(await (await fetch(process.env.PAGE_URL)).text()),
).listen(process.env.PORT, '127.0.0.1');
