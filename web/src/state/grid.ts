// A grid of typed cells: the square table of counts, or subjects by raters.

export type Cells = readonly (readonly string[])[];

export interface Grid {
  /** The column names, which a square table shares with its rows. Empty where none was typed. */
  names: readonly string[];
  rows: Cells;
}

/** `row` and `column` count from 0. */
export interface Position {
  row: number;
  column: number;
}

/** The `row` of a Position among the names. */
export const NAMES_ROW = -1;
export const MAX_GRID_COLUMNS = 20;

export function isFilled(cell: string | undefined): boolean {
  return Boolean(cell?.trim());
}

export function countFilledCells(grid: Grid): number {
  return grid.rows.flat().filter(isFilled).length;
}

export function hasColumnValues(grid: Grid, column: number): boolean {
  return grid.rows.some((row) => isFilled(row[column]));
}

/** The size of the square `grid` without its last categories that have neither name nor count. */
export function countUsedCategories(grid: Grid): number {
  const isUsed = (name: string, index: number): boolean =>
    isFilled(name) || hasColumnValues(grid, index) || Boolean(grid.rows[index]?.some(isFilled));
  return Math.max(2, grid.names.findLastIndex(isUsed) + 1);
}

/** True if both grids have the same names, and values in the same columns. */
export function hasSameColumns(first: Grid, second: Grid): boolean {
  const describeColumns = (grid: Grid): string =>
    JSON.stringify(grid.names.map((name, column) => [name, hasColumnValues(grid, column)]));
  return describeColumns(first) === describeColumns(second);
}

export function resizeGrid(grid: Grid, rowCount: number, columnCount: number): Grid {
  const resizeRow = (cells: readonly string[] = []): string[] =>
    Array.from({ length: columnCount }, (_, column) => cells[column] ?? "");
  return {
    names: resizeRow(grid.names),
    rows: Array.from({ length: rowCount }, (_, row) => resizeRow(grid.rows[row])),
  };
}

export function createGrid(rowCount: number, columnCount: number): Grid {
  return resizeGrid({ names: [], rows: [] }, rowCount, columnCount);
}

/** Writes `block` with its first cell at `origin`, growing `grid` to hold it. */
export function writeBlock(grid: Grid, origin: Position, block: Cells): Grid {
  const { names, rows } = resizeGrid(
    grid,
    Math.max(grid.rows.length, origin.row + block.length),
    block.reduce(
      (count, cells) => Math.max(count, origin.column + cells.length),
      grid.names.length,
    ),
  );
  const mergeRow = (cells: readonly string[], row: number): string[] =>
    cells.map((cell, column) => block[row - origin.row]?.[column - origin.column] ?? cell);
  return { names: mergeRow(names, NAMES_ROW), rows: rows.map(mergeRow) };
}

/** Makes `grid` square if `isSquare`, and otherwise makes it end with an empty row. */
export function padGrid(grid: Grid, isSquare: boolean): Grid {
  const [rowCount, columnCount] = [grid.rows.length, grid.names.length];
  const size = Math.max(rowCount, columnCount);
  if (isSquare) return resizeGrid(grid, size, size);
  const isLastRowUsed = grid.rows.at(-1)?.some(isFilled) ?? true;
  return isLastRowUsed ? resizeGrid(grid, rowCount + 1, columnCount) : grid;
}
