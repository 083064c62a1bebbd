// The single owner of the user's data and settings, with its undo history. It lives in memory only.
//
// A Dataset is one input together with the settings chosen for it, so replacing the input replaces
// the settings. There is one per way of entering data, and the form shows one at a time. A State is
// immutable: actions.ts derives the next one and commits it here.
import { computed, signal } from "@preact/signals";
import type { Analysis, DataCommand, Settings } from "../protocol";
import type { ExampleName } from "./examples";
import { countFilledCells, createGrid, type Grid, isFilled } from "./grid";

export const INPUT_MODES = ["grid", "text", "file"] as const;
export type InputMode = (typeof INPUT_MODES)[number];

export type Content =
  | { kind: "counts" | "measurements"; grid: Grid }
  | { kind: "text"; text: string }
  | { kind: "file"; files: readonly File[]; isPasted?: boolean };

export interface Dataset {
  content: Content;
  settings: Settings;
  /** Whether the command is "study". "pending" waits for the first response to decide. */
  studyMode: "off" | "pending" | "detected" | "selected";
  /** The example that `content` holds, until it is edited. */
  example?: ExampleName;
  /** The dataset that this one replaced, whose settings or files the form offers to reuse. */
  previous?: Dataset;
}

export interface State {
  analysis: Analysis;
  inputMode: InputMode;
  datasets: Readonly<Record<Content["kind"], Dataset>>;
}

const EMPTY_CONTENTS: Record<Content["kind"], Content> = {
  counts: { kind: "counts", grid: createGrid(2, 2) },
  measurements: { kind: "measurements", grid: createGrid(5, 3) },
  text: { kind: "text", text: "" },
  file: { kind: "file", files: [] },
};

export function createEmptyDataset(kind: Content["kind"]): Dataset {
  return { content: EMPTY_CONTENTS[kind], settings: [], studyMode: "off" };
}

export function getVisibleDataset({ analysis, inputMode, datasets }: State): Dataset {
  if (inputMode !== "grid") return datasets[inputMode];
  return analysis === "kappa" ? datasets.counts : datasets.measurements;
}

export function hasData({ content }: Dataset): boolean {
  if (content.kind === "file") return content.files.length > 0;
  if (content.kind === "text") return content.text !== "";
  return countFilledCells(content.grid) > 0 || content.grid.names.some(isFilled);
}

/** An immutable linked stack. */
interface Stack {
  top: State;
  rest: Stack | null;
}

interface History {
  present: State;
  past: Stack | null;
  future: Stack | null;
  /** The `mergeKey` of the commit that produced `present`. */
  mergeKey?: string;
}

const history = signal<History>({
  present: {
    analysis: "kappa",
    inputMode: "grid",
    datasets: {
      counts: createEmptyDataset("counts"),
      measurements: createEmptyDataset("measurements"),
      text: createEmptyDataset("text"),
      file: createEmptyDataset("file"),
    },
  },
  past: null,
  future: null,
});

export const state = computed(() => history.value.present);
export const dataset = computed(() => getVisibleDataset(state.value));
export const command = computed<DataCommand>(() =>
  ["detected", "selected"].includes(dataset.value.studyMode) ? "study" : state.value.analysis,
);
export const canUndo = computed(() => history.value.past !== null);
export const canRedo = computed(() => history.value.future !== null);

/** Makes `next` the state, as an undo step. Consecutive commits with one `mergeKey` share a step. */
export function commitState(next: State, mergeKey?: string): void {
  const { present, past, mergeKey: previousKey } = history.peek();
  const isMerged = mergeKey !== undefined && mergeKey === previousKey;
  history.value = {
    present: next,
    past: isMerged ? past : { top: present, rest: past },
    future: null,
    mergeKey,
  };
}

/** Makes `next` the state without an undo step, for a change that loses nothing. */
export function amendState(next: State): void {
  history.value = { ...history.peek(), present: next };
}

export function undo(): void {
  const { present, past, future } = history.peek();
  if (past)
    history.value = { present: past.top, past: past.rest, future: { top: present, rest: future } };
}

export function redo(): void {
  const { present, past, future } = history.peek();
  if (future)
    history.value = {
      present: future.top,
      past: { top: present, rest: past },
      future: future.rest,
    };
}

/** True if `predicate` holds for a dataset of the state, or one that undo or redo can restore. */
export function hasDatasetInHistory(predicate: (dataset: Dataset) => boolean): boolean {
  const { present, past, future } = history.peek();
  for (const stack of [{ top: present, rest: past }, future])
    for (let node = stack; node; node = node.rest)
      if (Object.values(node.top.datasets).some(predicate)) return true;
  return false;
}
