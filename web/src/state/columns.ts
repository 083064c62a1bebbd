// The options that refer to columns, and the selection of the columns that hold ratings.
import { formatList } from "../lists";
import { NO_COLUMNS, type Options, type Preview, type PreviewColumn, type Role } from "../protocol";
import { getList, getText } from "../settings";

/** The options that give a column a role other than holding ratings, with that role. */
export const ROLE_BY_OPTION: Record<string, Role> = {
  id: "id",
  rater: "rater_name",
  variable: "variable",
  replicate: "replicate",
  by: "group",
  cluster: "cluster",
  count: "count",
};

export const COLUMN_OPTIONS = [
  ...Object.keys(ROLE_BY_OPTION),
  "columns",
  "value",
  "reference",
  "keep",
];

const RATING_ROLES: Role[] = ["rater", "category", "value"];

/** A name that the library would read as a position, a range, a wildcard or a keyword. */
const AMBIGUOUS_NAME = /^#?\d+(-\d+)?$|^none$|[*",;]/i;

/** How an option refers to `column`: by name, which survives a reordering, or else by position. */
export function formatColumnReference(column: PreviewColumn, preview: Preview): string {
  const { name, position } = column;
  const isSameName = (other: PreviewColumn): boolean =>
    other !== column && other.name?.toLowerCase() === name?.toLowerCase();
  return name && !AMBIGUOUS_NAME.test(name) && !preview.columns.some(isSameName)
    ? name
    : `#${position}`;
}

export function formatColumnList(columns: readonly PreviewColumn[], preview: Preview): string {
  return formatList(columns.map((column) => formatColumnReference(column, preview)));
}

/** The columns that `reference` denotes: a name, a position, a range or a name with wildcards. */
export function resolveColumnReference(reference: string, { columns }: Preview): PreviewColumn[] {
  const named = columns.filter(({ name }) => name === reference);
  if (named.length > 0) return named;
  const [, first, last = first] = /^#?(\d+)(?:-(\d+))?$/.exec(reference) ?? [];
  if (first)
    return columns.filter(({ position }) => position >= Number(first) && position <= Number(last));
  const source = reference.replace(/[$()+.?[\\\]^{|}]/g, "\\$&").replaceAll("*", ".*");
  const pattern = new RegExp(`^${source}$`, "i");
  return columns.filter(({ name }) => pattern.test(name ?? ""));
}

function resolveColumnOption(options: Options, name: string, preview: Preview): PreviewColumn[] {
  return getList(options, name).flatMap((item) => resolveColumnReference(item, preview));
}

export function findColumnsByRole(preview: Preview, ...roles: Role[]): PreviewColumn[] {
  return preview.columns.filter(({ role }) => roles.includes(role));
}

/** "value" if each row or file holds one rater's ratings, and "columns" if each column does. */
function getRatingOption(options: Options, preview: Preview): "columns" | "value" {
  const isByRow =
    options.rater ??
    options.value ??
    (options.layout === "long" || findColumnsByRole(preview, "rater_name", "value").length > 0);
  return isByRow ? "value" : "columns";
}

/** The columns that hold ratings: those of the user's selection, or else of the library's. */
export function getRatingColumns(options: Options, preview: Preview): PreviewColumn[] {
  const name = getRatingOption(options, preview);
  return options[name]
    ? resolveColumnOption(options, name, preview)
    : findColumnsByRole(preview, ...RATING_ROLES);
}

/** The changes to `options` that make `selected` the rating columns. */
export function selectRatingColumns(
  selected: readonly PreviewColumn[],
  options: Options,
  preview: Preview,
): Options {
  const changes: Record<string, string | undefined> = {
    columns: undefined,
    value: undefined,
    // A detected pattern becomes explicit, because detection may differ on fewer columns.
    pattern: getText(options, "pattern") || (preview.pattern ?? undefined),
  };
  const ratingOption = getRatingOption(options, preview);
  for (const [name, role] of Object.entries(ROLE_BY_OPTION)) {
    // With a row per rating, detected roles become explicit: "columns" may have carried them.
    const current = options[name]
      ? resolveColumnOption(options, name, preview)
      : findColumnsByRole(preview, role).filter(() => ratingOption === "value");
    const remaining = current.filter((column) => !selected.includes(column));
    if (current.length > 0) changes[name] = formatColumnList(remaining, preview) || undefined;
  }
  changes[ratingOption] = formatColumnList(selected, preview) || NO_COLUMNS;
  return changes;
}

/** The changes that set the role option `name` to `value`, and deselect its columns as ratings. */
export function assignRole(
  name: string,
  value: string,
  options: Options,
  preview: Preview,
): Options {
  const changes = { [name]: value || undefined };
  if (!getText(options, "columns") && !getText(options, "value")) return changes;
  const assigned = resolveColumnOption(changes, name, preview);
  const ratings = getRatingColumns(options, preview).filter((column) => !assigned.includes(column));
  const next = { ...options, ...changes, ...(name === "rater" && { value: undefined }) };
  return { ...selectRatingColumns(ratings, next, preview), ...changes };
}
