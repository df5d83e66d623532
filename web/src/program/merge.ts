import { isEqual, isPlainObject } from "es-toolkit";

/** A step down into the settings: a field, or a row by its name or, from 1, by its place. */
export type Step = { field: string } | { row: string | number };

/** A value that two admins changed differently. It is undefined for the one who removed its row. */
export type Clash = { path: Step[]; base: unknown; mine: unknown; theirs: unknown };

type Side = "mine" | "theirs";
type Fields = Record<string, unknown>;

/** The lists whose rows are known by their place. */
const byPlace = ["cycle", "tiers"];

/** The fields that tell the rows of any other list apart. A row of plain text is known by that text. */
function identityOf(row: unknown) {
  if (!isPlainObject(row)) return row;
  return row.key ?? row.name ?? [row.measure, row.days, row.toRank, row.tier, row.tag].join();
}

function differInOneField(a: unknown, b: unknown) {
  return (
    isPlainObject(a) && isPlainObject(b) && Object.keys(a).filter((name) => !isEqual(a[name], b[name])).length === 1
  );
}

/** Gives each row an id that it shares with the row of `base` that it came from, even if it has been renamed. */
function identify(rows: unknown[], base = rows) {
  const idsOf = (rows: unknown[]) =>
    rows.map(identityOf).map((id, index, all) => `${all.slice(0, index).filter((other) => other === id).length} ${id}`);
  const [ids, baseIds] = [idsOf(rows), idsOf(base)];
  const gone = new Map(baseIds.flatMap((id, index) => (ids.includes(id) ? [] : [[id, base[index]]])));

  return new Map(
    ids.map((id, index) => {
      const [formerId] = (!baseIds.includes(id) && [...gone].find(([, old]) => differInOneField(old, rows[index]))) || [
        id,
      ];
      gone.delete(formerId);
      return [formerId, rows[index]];
    }),
  );
}

/** Merges two edits of `base`, field by field and row by row. Where they clash, the `preferred` side stands. */
export function merge<Value>(base: Value, mine: Value, theirs: Value, preferred: Side = "mine") {
  const clashes: Clash[] = [];

  function values(base: unknown, mine: unknown, theirs: unknown, path: Step[]): unknown {
    if (isEqual(base, mine)) return theirs;
    if (isEqual(base, theirs) || isEqual(mine, theirs)) return mine;
    if (Array.isArray(base) && Array.isArray(mine) && Array.isArray(theirs)) return lists(base, mine, theirs, path);
    if (isPlainObject(base) && isPlainObject(mine) && isPlainObject(theirs)) return fields(base, mine, theirs, path);
    clashes.push({ path, base, mine, theirs });
    return { mine, theirs }[preferred];
  }

  function fields(base: Fields, mine: Fields, theirs: Fields, path: Step[]) {
    return Object.fromEntries(
      Object.keys(theirs).map((field) => [
        field,
        values(base[field], mine[field], theirs[field], [...path, { field }]),
      ]),
    );
  }

  function lists(base: unknown[], mine: unknown[], theirs: unknown[], path: Step[]) {
    const placed = byPlace.some((field) => isEqual(path.at(-1), { field }));
    const rowsOf = (rows: unknown[]): Map<unknown, unknown> =>
      placed ? new Map(rows.entries()) : identify(rows, base);
    const [old, my, their] = [rowsOf(base), rowsOf(mine), rowsOf(theirs)];

    return [...new Set([...their.keys(), ...my.keys()])].flatMap((id, index) => {
      const { key, name } = (my.get(id) ?? their.get(id)) as { key?: string; name?: string };
      return values(old.get(id), my.get(id), their.get(id), [...path, { row: key || name || index + 1 }]) ?? [];
    });
  }

  return { merged: values(base, mine, theirs, []) as Value, clashes };
}
