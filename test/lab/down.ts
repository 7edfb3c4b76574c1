import { runCommand, runScript } from './programs';

runCommand(async () => {
  await runScript('down.sh');
  console.log('The lab is down.');
});
