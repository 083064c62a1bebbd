// Pure functions on Settings, for the page and its worker.
import { parseList } from "./lists";
import type { Options, Scope, Settings } from "./protocol";

export function getScope(settings: Settings, variable: string | null): Scope {
  return settings.find((scope) => scope.variable === variable) ?? { variable, options: {} };
}

/** The value of the option `name`, or "" if it is unset or not text. */
export function getText(options: Options, name: string): string {
  const value = options[name];
  return typeof value === "string" ? value : "";
}

export function getList(options: Options, name: string): string[] {
  return parseList(getText(options, name));
}

export function filterOptions(options: Options, keep: (name: string) => boolean): Options {
  const entries = Object.entries(options);
  return Object.fromEntries(entries.filter(([name, value]) => value !== undefined && keep(name)));
}

/** Merges `changes` into the scope of `variable`. The global scope stays first; empty ones go. */
export function mergeOptions(
  settings: Settings,
  variable: string | null,
  changes: Options,
  observedLabels?: readonly string[],
): Settings {
  const previous = getScope(settings, variable);
  const scope = {
    variable,
    options: filterOptions({ ...previous.options, ...changes }, () => true),
    observedLabels: "categories" in changes ? observedLabels : previous.observedLabels,
  };
  const others = settings.filter((other) => other !== previous);
  if (Object.keys(scope.options).length === 0) return others;
  return variable === null ? [scope, ...others] : [...others, scope];
}

/** Unsets the options in `names` in every scope. */
export function removeOptions(settings: Settings, names: readonly string[]): Settings {
  const changes = Object.fromEntries(names.map((name) => [name, undefined]));
  return settings.reduce((rest, { variable }) => mergeOptions(rest, variable, changes), settings);
}
