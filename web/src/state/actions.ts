// The actions that change the data, or which dataset is visible.
import { effect, untracked } from "@preact/signals";
import type { Analysis, DataCommand, JobResponse } from "../protocol";
import { removeOptions } from "../settings";
import { strings } from "../text/language";
import { createExample, EXAMPLE_COMMANDS, type ExampleName, getDefaultExample } from "./examples";
import { createGrid, type Grid, hasSameColumns } from "./grid";
import { COLUMN_OPTIONS } from "./columns";
import {
  amendState,
  command,
  commitState,
  type Content,
  createEmptyDataset,
  type Dataset,
  dataset,
  getVisibleDataset,
  hasData,
  type InputMode,
  type State,
  state,
} from "./store";

/** A text area stalls on much more than this, so a longer paste is treated as a file. */
export const MAX_TEXT_LENGTH = 500_000;

function putDataset(target: State, next: Dataset): State {
  return { ...target, datasets: { ...target.datasets, [next.content.kind]: next } };
}

/** `target` with `changes` merged into its visible dataset. */
export function updateDataset(changes: Partial<Dataset>, target = state.value): State {
  return putDataset(target, { ...getVisibleDataset(target), ...changes });
}

/** Gives an empty grid of measurements two columns for methods, and three for raters. */
function fitEmptyGrid(target: State): State {
  const { measurements } = target.datasets;
  if (hasData(measurements)) return target;
  const grid = createGrid(5, target.analysis === "compare" ? 2 : 3);
  return putDataset(target, { ...measurements, content: { kind: "measurements", grid } });
}

/**
 * The state with `changes` to its analysis or input mode. An example that goes out of view is
 * removed, and settings chosen before any data move to the next dataset if that is empty too.
 */
function switchDataset(changes: Partial<State>): State {
  const source = dataset.value;
  const next = fitEmptyGrid({ ...state.value, ...changes });
  const target = getVisibleDataset(next);
  if (source.content.kind === target.content.kind) return next;
  const cleared = putDataset(next, createEmptyDataset(source.content.kind));
  if (source.example) return cleared;
  if (hasData(source) || hasData(target)) return next;
  const studyMode = next.inputMode === "grid" ? "off" : source.studyMode;
  return updateDataset({ settings: source.settings, studyMode }, cleared);
}

export function selectInputMode(inputMode: InputMode): void {
  amendState(switchDataset({ inputMode }));
}

/** The state in which the visible dataset is analysed by `selected`. */
export function applyCommand(selected: DataCommand): State {
  if (selected !== "study")
    return updateDataset({ studyMode: "off" }, switchDataset({ analysis: selected }));
  const { inputMode } = state.value;
  const next = switchDataset({ inputMode: inputMode === "grid" ? "file" : inputMode });
  return updateDataset({ studyMode: "selected" }, next);
}

export function selectCommand(selected: DataCommand): void {
  const next = applyCommand(selected);
  const target = getVisibleDataset(next);
  if (dataset.value.example && (target.example || !hasData(target)))
    showExample(getDefaultExample(selected));
  else amendState(next);
}

export function showExample(name: ExampleName): void {
  const selected = EXAMPLE_COMMANDS[name];
  const example = createExample(name, strings.value);
  const analysis: Analysis = selected === "study" ? state.value.analysis : selected;
  const inputMode = example.content.kind === "text" ? "text" : "grid";
  commitState(putDataset(switchDataset({ analysis, inputMode }), example), "example");
}

export function clearDataset(): void {
  commitState(
    fitEmptyGrid(putDataset(state.value, createEmptyDataset(dataset.value.content.kind))),
  );
}

/** Sets the visible grid. Consecutive edits with one `mergeKey` are undone together. */
export function editGrid(grid: Grid, mergeKey?: string): void {
  const { content, settings } = dataset.value;
  if (!("grid" in content)) return;
  const changes = {
    content: { ...content, grid },
    // These options refer to columns by name, and must not exclude a column added later.
    settings: hasSameColumns(content.grid, grid)
      ? settings
      : removeOptions(settings, [...COLUMN_OPTIONS, "categories", "accept"]),
    example: undefined,
  };
  commitState(updateDataset(changes), mergeKey && `${content.kind} ${mergeKey}`);
}

export function editText(text: string): void {
  const { content } = dataset.value;
  if (content.kind !== "text") return;
  if (text === "") {
    clearDataset();
    return;
  }
  const isKeystroke = Math.abs(text.length - content.text.length) === 1;
  const next = updateDataset({ content: { kind: "text", text }, example: undefined });
  commitState(next, isKeystroke ? "text" : undefined);
}

/** Shows `content` as a new dataset. It inherits only settings that were chosen before any data. */
function openContent(content: Content & { kind: InputMode }): void {
  const visible = dataset.value;
  const isReplacement = hasData(visible);
  const isStudySelected = visible.studyMode === "selected" && !visible.example;
  commitState(
    putDataset(switchDataset({ inputMode: content.kind }), {
      content,
      settings: isReplacement ? [] : visible.settings,
      studyMode: isStudySelected ? "selected" : "pending",
      previous: isReplacement && !visible.example ? { ...visible, previous: undefined } : undefined,
    }),
  );
}

export function openFiles(files: readonly File[]): void {
  openContent({ kind: "file", files });
}

export function openText(text: string): void {
  if (text.length > MAX_TEXT_LENGTH)
    openContent({
      kind: "file",
      files: [new File([text], strings.value.pastedFileName)],
      isPasted: true,
    });
  else openContent({ kind: "text", text });
}

/** Changes the files of the visible dataset. Its roles are reset if it gains or loses a join. */
export function editFiles(files: readonly File[]): void {
  const { content, settings, studyMode } = dataset.value;
  if (content.kind !== "file" || files.length === 0) {
    clearDataset();
    return;
  }
  const keepsRoles = files.length > 1 === content.files.length > 1;
  commitState(
    updateDataset({
      content: { kind: "file", files },
      settings: keepsRoles ? settings : removeOptions(settings, ["columns", "layout", "accept"]),
      studyMode: studyMode === "selected" ? studyMode : "pending",
      previous: undefined,
    }),
  );
}

/** Resolves a "pending" study mode from the first `response` for the visible dataset. */
export function detectStudy({ preview, error }: JobResponse): void {
  if (dataset.value.studyMode !== "pending") return;
  const hasVariables = (preview?.variables.length ?? 0) > 1;
  const isStudy = hasVariables || error?.remedies[0]?.command === "study";
  // Data that could not be read, for lack of an encoding or a sheet, are examined again.
  if (!isStudy && !preview?.columns.length) return;
  // "study" chooses between kappa and the ICC, so it never replaces a comparison of methods.
  amendState(
    updateDataset({ studyMode: isStudy && command.value !== "compare" ? "detected" : "off" }),
  );
}

// An example's labels follow the language. Settings that name a label or a variable are reset.
effect(() => {
  const translated = strings.value;
  untracked(() => {
    const { example, settings, content } = dataset.value;
    if (!example) return;
    const next = createExample(example, translated);
    amendState(updateDataset("grid" in content ? { ...next, settings } : next));
  });
});
