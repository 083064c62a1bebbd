// The actions that change the settings of the visible dataset.
import { signal } from "@preact/signals";
import { formatList } from "../lists";
import { ANALYSES, type DataCommand, type Options, type Remedy, type Settings } from "../protocol";
import { getScope, mergeOptions, removeOptions } from "../settings";
import { language } from "../text/language";
import { applyCommand, updateDataset } from "./actions";
import { COLUMN_OPTIONS } from "./columns";
import { findOption } from "./optionTable";
import { command, commitState, dataset } from "./store";
import { WorkerClient } from "./workerClient";

const CELL_OPTIONS = [...COLUMN_OPTIONS, "pattern", "categories", "accept", "skip-lines"];

/** For each option, those whose meaning depends on it and which are unset when it changes. */
const DEPENDENT_OPTIONS: Record<string, string[] | undefined> = {
  sheet: [...CELL_OPTIONS, "layout", "header", "transpose", "decimal"],
  separator: CELL_OPTIONS,
  transpose: CELL_OPTIONS,
  layout: ["columns", "value", "rater", "categories"],
  encoding: ["categories"],
  regression: ["error-ratio"],
};

/** The message for a settings file that could not be loaded. */
export const settingsError = signal<string | null>(null);

function commitSettings(settings: Settings, mergeKey?: string): void {
  commitState(updateDataset({ settings }), mergeKey);
}

/** "acceptable" is a difference or a ratio, so it is unset wherever a change of "ratio" applies. */
function removeAcceptable(settings: Settings, variable: string | null): Settings {
  if (variable === null) return removeOptions(settings, ["acceptable"]);
  const changes = { acceptable: undefined };
  return mergeOptions(mergeOptions(settings, null, changes), variable, changes);
}

/** Merges `changes` into the scope of `variable`. Typing in one text field is one undo step. */
export function changeOptions(changes: Options, variable: string | null = null): void {
  const names = Object.keys(changes);
  const dependents = names.flatMap((name) => DEPENDENT_OPTIONS[name] ?? []);
  let settings = removeOptions(dataset.value.settings, dependents);
  if ("ratio" in changes) settings = removeAcceptable(settings, variable);
  const isTyping = document.activeElement?.matches("input:not([type], [data-draft]), textarea");
  const mergeKey = isTyping ? JSON.stringify([variable, names]) : undefined;
  commitSettings(mergeOptions(settings, variable, changes), mergeKey);
}

/** Sets the scale of `variable`. `observedLabels` are the `categories` that came from the data. */
export function setCategories(
  variable: string | null,
  categories: readonly string[],
  observedLabels: readonly string[],
): void {
  const changes = { categories: formatList(categories) || undefined };
  commitSettings(mergeOptions(dataset.value.settings, variable, changes, observedLabels));
}

export function resetOptions(names: readonly string[], variable: string | null = null): void {
  const changes = Object.fromEntries(names.map((name) => [name, undefined]));
  commitSettings(mergeOptions(dataset.value.settings, variable, changes));
}

export function resetVariable(variable: string): void {
  resetOptions(Object.keys(getScope(dataset.value.settings, variable).options), variable);
}

export function restorePreviousSettings(): void {
  const { previous } = dataset.value;
  if (previous) commitState(updateDataset({ settings: previous.settings, previous: undefined }));
}

/** `settings` with the changes of `remedy`. */
export function mergeRemedy(settings: Settings, remedy: Remedy): Settings {
  return remedy.changes.reduce((merged, { option, value, variable }) => {
    const occurrences = remedy.settings.filter((setting) => setting.option === option);
    const next = findOption(option)?.repeatable
      ? occurrences.map((setting) => setting.value ?? "")
      : value === "" || (value ?? undefined);
    return mergeOptions(merged, variable, { [option]: next });
  }, settings);
}

function parseDataCommand(name: string | null): DataCommand {
  return [...ANALYSES, "study" as const].find((known) => known === name) ?? command.value;
}

/** Selects the command `name`, and gives `settings` to the dataset that it shows. */
function commitCommand(name: string | null, settings: Settings): void {
  const selected = parseDataCommand(name);
  commitState(updateDataset({ settings, previous: undefined }, applyCommand(selected)));
}

export function applyRemedy(remedy: Remedy): void {
  const settings = mergeRemedy(dataset.value.settings, remedy);
  if (remedy.command === command.value) commitSettings(settings);
  else commitCommand(remedy.command, settings);
}

export async function loadSettingsFile(file: File): Promise<void> {
  const client = new WorkerClient();
  const loaded = await client.call("parseSettings", await file.text(), language.value);
  client.terminate();
  settingsError.value = "message" in loaded ? loaded.message : null;
  if ("settings" in loaded) commitCommand(loaded.command, loaded.settings);
}
