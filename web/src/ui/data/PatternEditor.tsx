// How headings split into variable, rater and replicate: suggestions, and an editor made of lists.
import type { JSX } from "preact";
import type { Options, Preview } from "../../protocol";
import { getText } from "../../settings";
import {
  detectSeparator,
  EDITOR_FIELDS,
  formatPattern,
  listCustomFields,
  parsePattern,
  type PatternPart,
} from "../../state/patterns";
import { changeOptions } from "../../state/settingsActions";
import { strings } from "../../text/language";
import {
  Button,
  type Choice,
  Disclosure,
  IconButton,
  PRIVATE_INPUT,
  RadioGroup,
  Select,
} from "../controls";
import { getFieldId } from "../form/fieldFrame";
import { getFieldLabel, PatternLabel } from "../PatternLabel";

const MAX_SUGGESTIONS = 4;

interface Props {
  preview: Preview;
  options: Options;
}

/** Sets `pattern`. A field without a role gives the groups, and stops doing so when it is removed. */
function setPattern(pattern: string, options: Options): void {
  const fields = listCustomFields(pattern);
  const wasByField = listCustomFields(getText(options, "pattern")).includes(getText(options, "by"));
  const by = wasByField || !options.by ? fields[0] : options.by;
  changeOptions({ pattern: pattern || undefined, by });
}

function PartEditor({ pattern, preview, options }: Props & { pattern: string }): JSX.Element {
  const text = strings.value;
  const { prefix, parts } = parsePattern(pattern);
  const separator = detectSeparator(preview.columns.map(({ name }) => name ?? ""));
  const setParts = (next: PatternPart[], nextPrefix = prefix): void =>
    setPattern(next.length > 0 ? formatPattern({ prefix: nextPrefix, parts: next }) : "", options);
  const unusedFields = EDITOR_FIELDS.filter((name) => parts.every(({ field }) => field !== name));
  const addPart = (): void => {
    const added = unusedFields.slice(0, parts.length > 0 ? 1 : 2);
    const next = [...parts, ...added.map((field) => ({ field, suffix: "" }))];
    const isNewBoundary = (index: number): boolean =>
      index >= parts.length - 1 && index < next.length - 1;
    setParts(
      next.map((part, index) =>
        isNewBoundary(index) ? { ...part, suffix: part.suffix || separator } : part,
      ),
    );
  };
  // A field occurs once, so choosing one that is in use exchanges the two.
  const selectField = (previous: string, selected: string): void =>
    setParts(
      parts.map(({ field, suffix }) => ({
        field: field === previous ? selected : field === selected ? previous : field,
        suffix,
      })),
    );
  const removeLastPart = (): void =>
    setParts(
      parts
        .slice(0, -1)
        .map((part, index) => (index === parts.length - 2 ? { ...part, suffix: "" } : part)),
    );
  const renderLiteral = (
    label: string,
    value: string,
    onInput: (typed: string) => void,
  ): JSX.Element => (
    <input
      {...PRIVATE_INPUT}
      aria-label={label}
      title={label}
      value={value}
      onInput={({ currentTarget }) => onInput(currentTarget.value.replace(/[{}]/g, ""))}
    />
  );
  return (
    <div class="field wide">
      <p class="hint">{text.patternHint}</p>
      {parts.length > 0 && (
        <div class="pattern-parts">
          {renderLiteral(text.patternPrefix, prefix, (typed) => setParts(parts, typed))}
          {parts.map((part, index) => (
            <div key={index}>
              <Select
                aria-label={text.patternPart(index + 1)}
                choices={EDITOR_FIELDS.map((field): Choice => [field, getFieldLabel(field)])}
                value={part.field}
                onChange={(field) => selectField(part.field, field)}
              />
              {renderLiteral(text.patternSuffix(index + 1), part.suffix, (suffix) =>
                setParts(parts.with(index, { ...part, suffix })),
              )}
            </div>
          ))}
        </div>
      )}
      <div class="actions apart">
        {unusedFields.length > 0 && (
          <Button variant="link" icon="plus" onClick={addPart}>
            {parts.length > 0 ? text.addPatternPart : text.splitHeadings}
          </Button>
        )}
        <IconButton
          icon="minus"
          label={text.removePatternPart}
          disabled={parts.length === 0}
          onClick={removeLastPart}
        />
      </div>
    </div>
  );
}

export function PatternEditor({ preview, options }: Props): JSX.Element {
  const text = strings.value;
  const given = getText(options, "pattern");
  const pattern = given || (preview.pattern ?? "");
  const suggestions = [...new Set([...preview.patterns.slice(0, MAX_SUGGESTIONS), pattern])].filter(
    Boolean,
  );
  return (
    <div class="pattern" id={getFieldId("pattern")} tabIndex={-1}>
      {suggestions.length > 0 && (
        <RadioGroup
          variant="patterns"
          legend={text.patternQuestion}
          choices={[
            ...suggestions.map(
              (value) => [value, <PatternLabel key={value} pattern={value} />] as const,
            ),
            ...(given || !pattern ? [["", given ? text.automatic : text.noPattern] as const] : []),
          ]}
          value={pattern}
          onChange={(value) => setPattern(value, options)}
        />
      )}
      <Disclosure
        name="pattern"
        small
        title={suggestions.length > 0 ? text.editPattern : text.createPattern}
      >
        <PartEditor pattern={pattern} preview={preview} options={options} />
      </Disclosure>
    </div>
  );
}
