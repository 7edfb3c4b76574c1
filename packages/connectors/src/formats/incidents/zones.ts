import { FixedOffsetZone, IANAZone, Zone } from 'luxon';

/** Hours east of UTC. An abbreviation with several meanings has them all. */
const OFFSETS = new Map(
  Object.entries({
    ...{ hst: [-10], akst: [-9], akdt: [-8], pst: [-8], pdt: [-7] },
    ...{ mst: [-7], mdt: [-6], cdt: [-5], est: [-5], edt: [-4] },
    ...{ adt: [-3], brt: [-3], art: [-3], wet: [0], west: [1], wat: [1] },
    ...{ cet: [1], cest: [2], mez: [1], mesz: [2], eet: [2], eest: [3] },
    ...{ sast: [2], eat: [3], msk: [3], idt: [3], pkt: [5], ict: [7] },
    ...{ wib: [7], sgt: [8], hkt: [8], pht: [8], awst: [8], jst: [9] },
    ...{ kst: [9], acst: [9.5], acdt: [10.5], aest: [10], aedt: [11] },
    ...{ nzst: [12], nzdt: [13], bst: [1] },
    ...{ cst: [-6, 8], ist: [5.5, 2, 1], ast: [-4, 3] },
  }),
);
const REGIONS = new Map([
  ['et', 'America/New_York'],
  ['ct', 'America/Chicago'],
  ['mt', 'America/Denver'],
  ['pt', 'America/Los_Angeles'],
]);

/** The zones that a name in lower case, such as `cet` or `europe/berlin`, can mean. */
export function zonesNamed(name: string): Zone[] {
  const hours = OFFSETS.get(name);
  if (hours) return hours.map(each => FixedOffsetZone.instance(each * 60));
  const region = REGIONS.get(name) ?? (name.includes('/') && name);
  const zone = region && IANAZone.create(region);
  return zone && zone.isValid ? [zone] : [];
}
