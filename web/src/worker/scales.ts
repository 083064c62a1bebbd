// Keeps a scale in step with the data. A stale label came from the data and has since left them,
// such as a corrected misspelling: as an unused category it would change a weighted coefficient.
import { formatList } from "../lists";
import type { JobRequest, Preview, Settings, StaleLabel } from "../protocol";
import { getList, getScope, mergeOptions, removeOptions } from "../settings";
import { foldCase } from "./library";

/**
 * The request whose preview lists the labels present in the data of `request`, or null if no label
 * can have left them. It ignores "where", because filtering subjects does not change the scale.
 */
export function buildLabelRequest(request: JobRequest): JobRequest | null {
  const { input, settings } = request;
  const canLoseLabels =
    input.kind === "text" || settings.some(({ options }) => options.recode ?? options.missing);
  if (!canLoseLabels || !settings.some(({ observedLabels }) => observedLabels?.length)) return null;
  const ignored = ["categories", "weights", "matrix", "where", "pool"];
  return { ...request, settings: removeOptions(settings, ignored) };
}

/** The observed labels in `settings` that `preview`, from buildLabelRequest, lacks. */
export function findStaleLabels(settings: Settings, preview: Preview): StaleLabel[] {
  return settings.flatMap(({ variable, observedLabels = [] }) => {
    const scales = preview.variables.filter(({ name }) => variable === null || name === variable);
    const labels = [...scales, ...(variable === null ? [preview] : [])].flatMap(
      ({ categories }) => categories,
    );
    const present = new Set(labels.map(foldCase));
    const stale = observedLabels.filter(
      (label) => present.size > 0 && !present.has(foldCase(label)),
    );
    return stale.map((label) => ({ variable, label }));
  });
}

export function removeStaleLabels(settings: Settings, staleLabels: StaleLabel[]): Settings {
  return staleLabels.reduce((rest, { variable, label }) => {
    const categories = getList(getScope(rest, variable).options, "categories");
    const kept = categories.filter((other) => other !== label);
    return mergeOptions(rest, variable, { categories: formatList(kept) });
  }, settings);
}

/**
 * A name typed in a table of counts is a category even if it is a missing code, such as "NA". If
 * `preview` shows that one was dropped, returns the settings that list the scale. They are not
 * given at first, because a listed scale exempts the table from the check for totals.
 */
export function declareTypedCategories(
  { input, settings }: JobRequest,
  preview: Preview,
): Settings | null {
  if (input.kind !== "rows" || preview.layout !== "table") return null;
  const names = preview.columns
    .slice(1)
    .flatMap(({ name, role }) => (role === "summary" ? [] : (name ?? [])));
  if (preview.categories.length >= names.length) return null;
  return mergeOptions(settings, null, { categories: formatList(names) });
}
