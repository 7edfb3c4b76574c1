export interface Size {
  width: number;
  height: number;
}
export interface Point {
  x: number;
  y: number;
}

interface Arrangement extends Size {
  /** By id, from the top left corner. */
  centres: Map<string, Point>;
}

const GAP = { x: 50, y: 24 };
/** About the size of the frame that the drawing should fill. */
const FRAME = { width: 760, height: 440 };
/** A column for each level reads best, and may make the drawing this much smaller. */
const LEAST_SCALE = 0.75;

/** Each id's longest way down from one that nothing depends on. A cycle is entered where most edges leave. */
function levelsOf(
  ids: string[],
  dependents: Map<string, string[]>,
): Map<string, number> {
  const dependencies = new Map(ids.map(id => [id, [] as string[]]));
  for (const [to, all] of dependents)
    for (const from of all) dependencies.get(from)!.push(to);
  const waiting = new Map(ids.map(id => [id, dependents.get(id)!.length]));
  const levels = new Map<string, number>();
  const surplus = (id: string): number =>
    dependencies.get(id)!.length - dependents.get(id)!.length;
  const entries = [
    ...ids.filter(id => waiting.get(id) === 0),
    ...[...ids].sort((a, b) => surplus(b) - surplus(a)),
  ];
  for (const start of entries) {
    const ready = [start];
    for (const id of ready) {
      if (levels.has(id)) continue;
      levels.set(
        id,
        dependents
          .get(id)!
          .reduce(
            (level, from) => Math.max(level, (levels.get(from) ?? -1) + 1),
            0,
          ),
      );
      for (const to of dependencies.get(id)!) {
        waiting.set(to, waiting.get(to)! - 1);
        if (waiting.get(to) === 0) ready.push(to);
      }
    }
  }
  for (const id of ids)
    if (dependents.get(id)!.length + dependencies.get(id)!.length === 0)
      levels.set(id, ids.length);
  return levels;
}

/** The ids by level. Each stands about as high in its level as its dependents do in theirs. */
function inOrder(ids: string[], dependents: Map<string, string[]>): string[][] {
  const levels = levelsOf(ids, dependents);
  const byLevel: string[][] = [];
  for (const id of ids) (byLevel[levels.get(id)!] ??= []).push(id);
  const heights = new Map<string, number>();
  return byLevel.filter(Boolean).map(level => {
    const pull = new Map(
      level.map(id => {
        const known = dependents
          .get(id)!
          .flatMap(from => heights.get(from) ?? []);
        return [
          id,
          known.reduce((sum, height) => sum + height, 0) / (known.length || 1),
        ];
      }),
    );
    level.sort((a, b) => pull.get(a)! - pull.get(b)!);
    level.forEach((id, index) => heights.set(id, (index + 0.5) / level.length));
    return level;
  });
}

/** Each run begins a column, and goes on in the next when that is full. */
function arrange(
  runs: string[][],
  boxes: Map<string, Size>,
  tallest: number,
): Arrangement {
  const columns: (Size & { ids: string[] })[] = [];
  for (const run of runs)
    run.forEach((id, index) => {
      const { width, height } = boxes.get(id)!;
      let column = columns.at(-1)!;
      if (index === 0 || column.height + height / 2 > tallest)
        columns.push((column = { ids: [], width: 0, height: -GAP.y }));
      column.ids.push(id);
      column.width = Math.max(column.width, width);
      column.height += GAP.y + height;
    });

  const height = Math.max(0, ...columns.map(column => column.height));
  const centres = new Map<string, Point>();
  let left = 0;
  for (const column of columns) {
    // A short column is spread out, so that edges can pass between its boxes.
    const spare = (height - column.height) / column.ids.length;
    let top = spare / 2;
    for (const id of column.ids) {
      const own = boxes.get(id)!.height;
      centres.set(id, { x: left + column.width / 2, y: top + own / 2 });
      top += own + GAP.y + spare;
    }
    left += column.width + GAP.x;
  }
  return { centres, width: Math.max(0, left - GAP.x), height };
}

const scaleOf = ({ width, height }: Size): number =>
  Math.min(1, FRAME.width / width, FRAME.height / height);

/**
 * Places dependents to the left of their dependencies, or above them. It takes milliseconds for
 * thousands of boxes, where a layout that untangles the edges takes seconds for hundreds.
 */
export function inColumns(
  boxes: Map<string, Size>,
  links: { from: string; to: string }[],
): Arrangement {
  const ids = [...boxes.keys()].sort();
  const dependents = new Map(ids.map(id => [id, [] as string[]]));
  for (const { from, to } of links)
    if (from !== to && boxes.has(from)) dependents.get(to)?.push(from);
  const levels = inOrder(ids, dependents);
  const area = [...boxes.values()].reduce(
    (sum, { width, height }) => sum + (width + GAP.x) * (height + GAP.y),
    0,
  );
  const tallest = Math.max(
    FRAME.height,
    Math.sqrt((area * FRAME.height) / FRAME.width),
  );
  const [byLevel, packed] = [levels, [levels.flat()]].map(runs =>
    arrange(runs, boxes, tallest),
  );
  return scaleOf(byLevel) >= LEAST_SCALE * scaleOf(packed) ? byLevel : packed;
}
