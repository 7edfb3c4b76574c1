export function log(
  level: 'info' | 'warn' | 'error',
  message: string,
  fields: object = {},
): void {
  const time = new Date().toISOString();
  const service = process.env.SHOP_SERVICE;
  process.stdout.write(
    `${JSON.stringify({ time, level, service, message, ...fields })}\n`,
  );
}
