import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import { VERSION } from "../../base/version.ts";
import type { Value } from "../../store/csv-pieces.ts";
import type { TypedColumn, TypedTable } from "./table.ts";

/** One row group is in memory at a time. It ends at this many rows, or at this many characters and list items. */
const GROUP_ROWS = 25_000;
const GROUP_SIZE = 4 << 20;

function schemaOf({ name, type }: TypedColumn): SchemaElement[] {
  const optional = { name, repetition_type: "OPTIONAL" } as const;
  switch (type) {
    case "whole":
      return [{ ...optional, type: "INT32" }];
    case "number":
      return [{ ...optional, type: "DOUBLE" }];
    case "boolean":
      return [{ ...optional, type: "BOOLEAN" }];
    case "text":
      return [{ ...optional, type: "BYTE_ARRAY", converted_type: "UTF8" }];
    case "wholes":
      return [
        { ...optional, converted_type: "LIST", num_children: 1 },
        { name: "list", repetition_type: "REPEATED", num_children: 1 },
        { name: "element", repetition_type: "REQUIRED", type: "INT32" },
      ];
  }
}

/** Turns rows into columns, a group at a time. */
function* groupsOf({ columns, rows }: TypedTable): Generator<Value[][]> {
  const emptyGroup = () => columns.map((): Value[] => []);
  let group = emptyGroup();
  let size = 0;
  for (const row of rows) {
    for (let i = 0; i < row.length; i++) {
      const value = row[i];
      group[i].push(value);
      if (typeof value === "string" || Array.isArray(value)) size += value.length;
    }
    if (group[0].length < GROUP_ROWS && size < GROUP_SIZE) continue;
    yield group;
    group = emptyGroup();
    size = 0;
  }
  if (group[0].length > 0) yield group;
}

/** Writes a Parquet file in pieces, each of which overwrites the one before. Each value of `metadata` is stored as JSON. */
export function* parquetPieces(table: TypedTable, metadata: Record<string, unknown>): Generator<Uint8Array> {
  const { columns } = table;
  const bytes = new ByteWriter();
  const file = new ParquetWriter({
    writer: bytes,
    schema: [{ name: "root", num_children: columns.length }, ...columns.flatMap(schemaOf)],
    kvMetadata: Object.entries(metadata).map(([key, value]) => ({ key, value: JSON.stringify(value) })),
    createdBy: `turneu version ${VERSION}`,
  });
  for (const group of groupsOf(table)) {
    // Text gets no statistics. The writer would keep each group's least and greatest string, and each of those is a
    // slice that keeps a large piece of the CSV file in memory.
    const columnData = columns.map(({ name, type }, i) => ({ name, data: group[i], statistics: type !== "text" }));
    file.write({ columnData, rowGroupSize: GROUP_ROWS });
    yield bytes.getBytes();
    // This reuses the buffer. The writer keeps its offset in the file separately.
    bytes.index = 0;
  }
  file.finish();
  yield bytes.getBytes();
}
