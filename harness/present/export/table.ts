// Rows with typed columns, from which the CSV and Parquet exports are written.

import type { Value } from "../../store/csv-pieces.ts";

export type ColumnType = "whole" | "number" | "text" | "boolean" | "wholes";

export interface TypedColumn {
  name: string;
  type: ColumnType;
}

export interface TypedTable {
  columns: TypedColumn[];
  /** These can be read only once. */
  rows: Iterable<Value[]>;
}

const RUN_COLUMN = "run";

/** The type that can hold the values of both. */
function widerType(one: ColumnType, other: ColumnType): ColumnType {
  if (one === other) return one;
  return [one, other].every((type) => type === "whole" || type === "number") ? "number" : "text";
}

/** An export of several folders has a column `run`, so a column that has this name already gets another. */
export const nameBesideRun = (name: string) => (name === RUN_COLUMN ? `data_${name}` : name);

function columnsOfAll(tables: TypedTable[]): TypedColumn[] {
  const types = new Map<string, ColumnType>([[RUN_COLUMN, "text"]]);
  for (const { name, type } of tables.flatMap(({ columns }) => columns)) {
    types.set(nameBesideRun(name), widerType(types.get(nameBesideRun(name)) ?? type, type));
  }
  return [...types].map(([name, type]) => ({ name, type }));
}

/** Puts the tables of several runs under each other, by the runs' names. A column that a run lacks is null in its rows. */
export function combined(tables: Map<string, TypedTable>): TypedTable {
  const columns = columnsOfAll([...tables.values()]);
  function* rows(): Generator<Value[]> {
    for (const [run, table] of tables) {
      const places = table.columns.map((own) => columns.findIndex(({ name }) => name === nameBesideRun(own.name)));
      const needsText = table.columns.map(({ type }, i) => type !== "text" && columns[places[i]].type === "text");
      for (const own of table.rows) {
        const row = new Array<Value>(columns.length).fill(null);
        row[0] = run;
        for (let i = 0; i < own.length; i++) {
          row[places[i]] = needsText[i] && own[i] !== null ? JSON.stringify(own[i]) : own[i];
        }
        yield row;
      }
    }
  }
  return { columns, rows: rows() };
}
