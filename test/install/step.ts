/** Runs one step, and prints how long it took, with the sentence that it gives. */
export async function step(
  title: string,
  work: () => Promise<string | void>,
): Promise<void> {
  const began = Date.now();
  process.stdout.write(`${title} ... `);
  const seen = await work();
  const seconds = Math.round((Date.now() - began) / 1000);
  console.log(`${seconds} s${seen ? `\n  ${seen}` : ''}`);
}
