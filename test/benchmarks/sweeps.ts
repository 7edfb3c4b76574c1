// Arguments: a part, and then its own. Each part wants the machine to itself.
import { bystanders } from './sweeps/bystanders';
import { kills } from './sweeps/kills';
import { planted } from './sweeps/planted';
import { proxySpeed } from './sweeps/proxySpeed';

const PARTS: Record<string, (...numbers: number[]) => Promise<object>> = {
  planted,
  bystanders,
  proxy: proxySpeed,
  kills,
};

async function main(): Promise<void> {
  const [name, ...numbers] = process.argv.slice(2);
  if (!PARTS[name])
    throw new Error(`Name one of: ${Object.keys(PARTS).join(', ')}.`);
  console.log(
    JSON.stringify(await PARTS[name](...numbers.map(Number)), null, 2),
  );
}

void main();
