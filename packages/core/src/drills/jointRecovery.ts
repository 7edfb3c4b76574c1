import { Recovery } from './RecoveryWatch';

/** A drill has recovered once each of its steps has. */
export function jointRecovery(recoveries: Recovery[]): Recovery {
  const short = recoveries.filter(({ recovered }) => !recovered);
  if (short.length === 0)
    return recoveries.reduce((slowest, each) =>
      each.seconds! > slowest.seconds! ? each : slowest,
    );
  return {
    ...short[0],
    outstanding: [...new Set(short.flatMap(each => each.outstanding))],
    onlyMissing: short.every(each => each.onlyMissing),
  };
}
