// What a paste into a grid cell does.
import {
  type Cells,
  countFilledCells,
  type Grid,
  isFilled,
  MAX_GRID_COLUMNS,
  NAMES_ROW,
  padGrid,
  type Position,
  writeBlock,
} from "./grid";

const MAX_GRID_ROWS = 300;

/** The edited grid, or a text that becomes a new dataset. */
export type PasteResult = { grid: Grid } | { text: string };

function isNumber(cell: string): boolean {
  return /^\s*[-−]?\d*[.,]?\d*\s*$/.test(cell);
}

function isNameRow(cells: readonly string[]): boolean {
  return cells.some(isFilled) && cells.every((cell) => !isFilled(cell) || !isNumber(cell));
}

/** Commas and spaces delimit only where they cannot be a decimal mark or part of a name. */
function detectDelimiter(lines: string[]): string | RegExp {
  if (lines.some((line) => line.includes("\t"))) return "\t";
  if (lines.every((line) => line.includes(";"))) return ";";
  const last = lines.at(-1)?.trim() ?? "";
  const isNumberList = (delimiter: string | RegExp): boolean => {
    const cells = last.split(delimiter);
    return cells.length > (lines.length > 1 ? 1 : 2) && cells.every(isNumber);
  };
  if (!isNumber(last) && isNumberList(",")) return ",";
  return isNumberList(/ +/) ? /(?<=\S) +(?=\S)/ : "\t";
}

function formatAsText(grid: Grid, names: readonly string[]): string {
  const rows = grid.rows.filter((cells) => cells.some(isFilled));
  const header = grid.names.map((name, column) =>
    rows.some((cells) => isFilled(cells[column])) ? name.trim() || (names[column] ?? "") : "",
  );
  return [header, ...rows].map((cells) => `${cells.join("\t")}\n`).join("");
}

function pasteIntoCounts(block: Cells, grid: Grid, origin: Position): Grid | null {
  const isVector = block.length === 1 || block.every((cells) => cells.length === 1);
  if (isVector && (origin.row === NAMES_ROW || isNameRow(block.flat())))
    return writeBlock(grid, { ...origin, row: NAMES_ROW }, [block.flat()]);
  if (origin.row === NAMES_ROW || !block.flat().every(isNumber)) return null;
  const next = writeBlock(grid, origin, block);
  const hasGrown = Math.max(next.rows.length, next.names.length) > grid.names.length;
  const isAtCorner = origin.row === 0 && origin.column === 0;
  // From the corner, a block that overflows may be ratings rather than counts.
  return hasGrown && isAtCorner && block.length > 1 ? null : next;
}

/**
 * The result of pasting `text` at `origin`, or null if `text` is a single cell. A whole table pasted
 * at the corner is a new dataset; anything else joins the typed cells. `names` has the displayed
 * column names, for a grid that outgrows its limits and becomes a text.
 */
export function pasteIntoGrid(
  text: string,
  grid: Grid,
  origin: Position,
  isSquare: boolean,
  names: readonly string[],
): PasteResult | null {
  const lines = text.replace(/[\r\n]+$/, "").split(/\r\n?|\n/);
  const delimiter = detectDelimiter(lines);
  const block = lines.map((line) => line.split(delimiter));
  const [firstRow = []] = block;
  if (block.length === 1 && firstRow.length === 1) return null;
  if (isSquare) {
    const next = block.length <= MAX_GRID_COLUMNS && pasteIntoCounts(block, grid, origin);
    const padded = next && padGrid(next, true);
    return padded && padded.names.length <= MAX_GRID_COLUMNS ? { grid: padded } : { text };
  }
  const isAtCorner = origin.row <= 0 && origin.column === 0;
  const isTable =
    block.length > 1 &&
    (firstRow.length > 1 || (/[,;]/.test(lines[0] ?? "") && isNameRow(firstRow)));
  if (isTable && (isAtCorner || (origin.column === 0 && countFilledCells(grid) === 0)))
    return { text };
  const startsWithNames = origin.row === 0 && isNameRow(firstRow);
  const next = writeBlock(grid, startsWithNames ? { ...origin, row: NAMES_ROW } : origin, block);
  return next.rows.length <= MAX_GRID_ROWS && next.names.length <= MAX_GRID_COLUMNS
    ? { grid: padGrid(next, false) }
    : { text: formatAsText(next, names) };
}
