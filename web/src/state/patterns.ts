// The "pattern" option as a list of parts: "{variable}_{rater}" has the fields "variable" and
// "rater", each followed by a literal text.

export interface PatternPart {
  field: string;
  /** The literal text between this field and the next. */
  suffix: string;
}

export interface ParsedPattern {
  prefix: string;
  parts: PatternPart[];
}

/** The fields that have a role. Any other serves as a column, for "by" and "where". */
const ROLE_FIELDS = ["variable", "rater", "replicate", "subject"];
/** The name that the editor gives to a field that splits the data into groups. */
export const GROUP_FIELD = "group";
export const EDITOR_FIELDS = [...ROLE_FIELDS, GROUP_FIELD];

export function parsePattern(pattern: string): ParsedPattern {
  const matches = pattern.matchAll(/\{([^{}]*)\}([^{]*)/g);
  return {
    prefix: pattern.split("{")[0] ?? "",
    parts: Array.from(matches, ([, field = "", suffix = ""]) => ({ field, suffix })),
  };
}

export function formatPattern({ prefix, parts }: ParsedPattern): string {
  return prefix + parts.map(({ field, suffix }) => `{${field}}${suffix}`).join("");
}

export function listCustomFields(pattern: string): string[] {
  const fields = parsePattern(pattern).parts.map(({ field }) => field);
  return fields.filter((field) => !ROLE_FIELDS.includes(field));
}

/** The separator that occurs in the most `headings`. */
export function detectSeparator(headings: readonly string[]): string {
  const countHeadings = (separator: string): number =>
    headings.filter((heading) => heading.includes(separator)).length;
  return ["_", " - ", ".", "-", " "].reduce((best, separator) =>
    countHeadings(separator) > countHeadings(best) ? separator : best,
  );
}
