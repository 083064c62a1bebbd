// Builds the worker's request from a dataset.
import {
  ANALYSES,
  type Analysis,
  type Command,
  type DataCommand,
  type Input,
  type JobRequest,
  type Settings,
} from "../protocol";
import { filterOptions, mergeOptions } from "../settings";
import { strings } from "../text/language";
import {
  countFilledCells,
  countUsedCategories,
  type Grid,
  hasColumnValues,
  isFilled,
  resizeGrid,
} from "./grid";
import { findOption } from "./optionTable";
import type { Content, Dataset } from "./store";

/** The options that do not apply to a typed grid, whose shape is known. */
export const GRID_FIXED_OPTIONS = [
  "layout",
  "header",
  "separator",
  "encoding",
  "sheet",
  "transpose",
];

/** The name of the grid column at `index` when none is typed. */
export function getDefaultName(analysis: Analysis, index: number): string {
  const { category, rater, method } = strings.value;
  return { kappa: category, icc: rater, compare: method }[analysis](index + 1);
}

export function getColumnNames(grid: Grid, analysis: Analysis): string[] {
  return grid.names.map((name, index) => name.trim() || getDefaultName(analysis, index));
}

/** Keeps the options that apply to `command`. The others stay in the store, for another command. */
export function selectApplicable(settings: Settings, command: Command): Settings {
  return settings.map((scope) => {
    const analysis = ANALYSES.find(
      (name) => command === "study" && name === scope.options.analysis,
    );
    const isApplicable = (name: string): boolean =>
      findOption(name, name === "analysis" ? command : (analysis ?? command)) !== undefined;
    return { ...scope, options: filterOptions(scope.options, isApplicable) };
  });
}

function buildCountsInput(typed: Grid): Input | null {
  if (countFilledCells(typed) < 2) return null;
  const size = countUsedCategories(typed);
  const grid = resizeGrid(typed, size, size);
  const names = getColumnNames(grid, "kappa");
  // Row names stop a typo in the first column from being read as one. The zeros keep an unused
  // category, whose empty row and column the library would skip.
  const rows = grid.rows.map((cells, index) => [
    names[index] ?? "",
    ...cells.map((cell) => cell.trim() || "0"),
  ]);
  return { kind: "rows", header: ["", ...names], rows };
}

function buildMeasurementsInput(grid: Grid, analysis: Analysis): Input | null {
  if (grid.rows.filter((cells) => cells.filter(isFilled).length >= 2).length < 2) return null;
  const header = getColumnNames(grid, analysis).map((name, index) =>
    hasColumnValues(grid, index) ? name : "",
  );
  return { kind: "rows", header, rows: grid.rows };
}

function buildInput(content: Content, command: DataCommand): Input | null {
  switch (content.kind) {
    case "counts":
      return buildCountsInput(content.grid);
    case "measurements":
      return buildMeasurementsInput(content.grid, command === "compare" ? command : "icc");
    case "text":
      return isFilled(content.text) ? content : null;
    case "file":
      return content.files.length > 0 ? { kind: "files", files: content.files } : null;
  }
}

/** Null while there are too few data, so that no error interrupts the first keystrokes. */
export function buildRequest(
  { content, settings }: Dataset,
  command: DataCommand,
): JobRequest | null {
  const input = buildInput(content, command);
  if (!input) return null;
  const applicable = selectApplicable(settings, command);
  if (input.kind !== "rows") return { command, input, settings: applicable };
  // No role is given, so a grid goes through the same checks as a file.
  const shape = {
    ...Object.fromEntries(GRID_FIXED_OPTIONS.map((name) => [name, undefined])),
    layout: content.kind === "counts" ? "table" : "wide",
    header: "yes",
  };
  return { command, input, settings: mergeOptions(applicable, null, shape) };
}
