// The fields of options that name columns of the data.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatList } from "../../lists";
import type { Preview, PreviewColumn } from "../../protocol";
import { getText } from "../../settings";
import {
  assignRole,
  findColumnsByRole,
  formatColumnReference,
  resolveColumnReference,
  ROLE_BY_OPTION,
} from "../../state/columns";
import { listCustomFields } from "../../state/patterns";
import { strings } from "../../text/language";
import { ChipList, type Choice, ItemInput, Select } from "../controls";
import { FieldFrame, type FieldProps, getControlAttributes } from "./fieldFrame";
import { bindList, ListField, splitTypedItems } from "./listFields";

export function getColumnLabel({ name, position }: PreviewColumn): string {
  return name || strings.value.column(position);
}

function listColumnChoices(preview: Preview | null | undefined): Choice[] {
  if (!preview) return [];
  return preview.columns
    .filter(({ role }) => role !== "empty")
    .map((column) => [formatColumnReference(column, preview), getColumnLabel(column)]);
}

/** The columns, and the pattern's fields that serve as columns. */
function listFactorChoices(preview: Preview | null | undefined): Choice[] {
  const fields = listCustomFields(preview?.pattern ?? "");
  const choices = fields.map((name): Choice => [name, strings.value.headingPart(name)]);
  return [...choices, ...listColumnChoices(preview)];
}

function formatReferenceLabel(reference: string, preview: Preview | null | undefined): string {
  const [column] =
    preview && /^#\d+$/.test(reference) ? resolveColumnReference(reference, preview) : [];
  return column ? getColumnLabel(column) : reference;
}

/** The label of the choice that leaves a role to the library, with the columns that it detected. */
function getUnsetLabel({ option, values, preview }: FieldProps): string {
  const role = ROLE_BY_OPTION[option.name];
  const detected = role && preview && !values[option.name] ? findColumnsByRole(preview, role) : [];
  const { automatic, detectedChoice, noColumn } = strings.value;
  return detected.length > 0
    ? detectedChoice(automatic, detected.map(getColumnLabel).join(", "))
    : noColumn;
}

function setRole({ option, values, preview, onChange }: FieldProps, value: string): void {
  onChange(
    preview && option.name in ROLE_BY_OPTION
      ? assignRole(option.name, value, values, preview)
      : { [option.name]: value || undefined },
  );
}

export function ColumnField(props: FieldProps): JSX.Element {
  const { option, values, preview } = props;
  const choices: Choice[] = [["", getUnsetLabel(props)], ...listFactorChoices(preview)];
  if (option.name === "rater") choices.push(["none", strings.value.unnamedRaters]);
  return (
    <FieldFrame {...props}>
      <Select
        {...getControlAttributes(props)}
        choices={choices}
        value={getText(values, option.name)}
        onChange={(value) => setRole(props, value)}
      />
    </FieldFrame>
  );
}

/** Null if rows or files name the raters, since the preview does not list them all. */
function listRaterChoices(preview: Preview | null | undefined): Choice[] | null {
  const columns = preview ? findColumnsByRole(preview, "rater") : [];
  const names = new Set(columns.map((column) => column.rater ?? getColumnLabel(column)));
  return names.size > 0 ? Array.from(names, (name) => [name, name]) : null;
}

export function ColumnListField(props: FieldProps): JSX.Element {
  const { option, preview } = props;
  const [items] = bindList(props);
  const choices =
    option.name === "reference" ? listRaterChoices(preview) : listColumnChoices(preview);
  if (!choices) return <ListField {...props} />;
  const setItems = (next: string[]): void => setRole(props, formatList(next));
  const prompt = items.length > 0 ? strings.value.addAnother : getUnsetLabel(props);
  return (
    <FieldFrame {...props}>
      <Select
        {...getControlAttributes(props)}
        choices={[["", prompt], ...choices.filter(([value]) => !items.includes(value))]}
        value=""
        onChange={(value) => setItems([...items, value])}
      />
      <ChipList
        items={items}
        formatItem={(item) => formatReferenceLabel(item, preview)}
        onChange={setItems}
      />
    </FieldFrame>
  );
}

/** Builds conditions of the form COLUMN=A,B or COLUMN!=A,B. */
export function FilterField(props: FieldProps): JSX.Element {
  const { option, values, preview, onChange } = props;
  const text = strings.value;
  const [column, setColumn] = useState("");
  const [operator, setOperator] = useState("=");
  const conditions = [values[option.name] ?? []].flat().map(String);
  const setConditions = (next: string[]): void =>
    onChange({ [option.name]: next.length > 0 ? [...new Set(next)] : undefined });
  const addCondition = (typed: string): void => {
    setConditions([...conditions, column + operator + formatList(splitTypedItems(typed))]);
    setColumn("");
  };
  return (
    <FieldFrame {...props} wide>
      <div class="input-row">
        <Select
          {...getControlAttributes(props)}
          choices={[["", text.chooseColumn], ...listFactorChoices(preview)]}
          value={column}
          onChange={setColumn}
        />
        {column && (
          <Select
            aria-label={text.filterOperator}
            choices={[
              ["=", text.filterIs],
              ["!=", text.filterIsNot],
            ]}
            value={operator}
            onChange={setOperator}
          />
        )}
      </div>
      {column && (
        <>
          <label class="hint" for="filter-values">
            {text.filterValues}
          </label>
          <ItemInput id="filter-values" onAdd={addCondition} />
        </>
      )}
      <ChipList
        items={conditions}
        formatItem={(item) => item.replace(/!?=/, (sign) => (sign === "=" ? " = " : " ≠ "))}
        onChange={setConditions}
      />
    </FieldFrame>
  );
}
