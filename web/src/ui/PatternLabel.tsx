// A heading pattern, or one part of a heading, as coloured tags.
import type { JSX } from "preact";
import { EDITOR_FIELDS, GROUP_FIELD, parsePattern } from "../state/patterns";
import { strings } from "../text/language";

export function getFieldLabel(field: string): string {
  const labels: Record<string, string | undefined> = strings.value.headingFields;
  return labels[field] ?? field;
}

export function HeadingPart({ field, text }: { field: string; text?: string }): JSX.Element {
  const kind = EDITOR_FIELDS.includes(field) ? field : GROUP_FIELD;
  return (
    <b class={`part part-${kind}`} title={text && getFieldLabel(field)}>
      {text ?? getFieldLabel(field)}
    </b>
  );
}

export function PatternLabel({ pattern }: { pattern: string }): JSX.Element {
  const { prefix, parts } = parsePattern(pattern);
  return (
    <>
      {prefix}
      {parts.flatMap(({ field, suffix }) => [<HeadingPart key={field} field={field} />, suffix])}
    </>
  );
}
