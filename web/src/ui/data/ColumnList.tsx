// The selection of the columns that hold ratings: a searchable list that shows each heading's parts.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { HEADING_FIELDS, type Options, type Preview, type PreviewColumn } from "../../protocol";
import { getRatingColumns, selectRatingColumns } from "../../state/columns";
import { changeOptions } from "../../state/settingsActions";
import { command } from "../../state/store";
import { strings } from "../../text/language";
import { Button, PRIVATE_INPUT } from "../controls";
import { getColumnLabel } from "../form/columnFields";
import { getFieldId } from "../form/fieldFrame";
import { HeadingPart } from "../PatternLabel";

const MAX_LISTED_COLUMNS = 300;
/** Up to this many columns are visible at once, and need no search. */
const MAX_COLUMNS_WITHOUT_SEARCH = 8;
const SAMPLE_COUNT = 3;

interface Props {
  preview: Preview;
  options: Options;
}

function normalizeForSearch(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export function getRoleLabel({ role }: PreviewColumn): string {
  const { roles, methodRole } = strings.value;
  return role === "rater" && command.value === "compare" ? methodRole : roles[role];
}

function ColumnRole({
  column,
  isSelected,
}: {
  column: PreviewColumn;
  isSelected: boolean;
}): JSX.Element {
  const fields = HEADING_FIELDS.filter((field) => isSelected && column[field]);
  const isRating = ["rater", "value", "category"].includes(column.role);
  return (
    <span class="role">
      {fields.map((field) => (
        <HeadingPart key={field} field={field} text={column[field] ?? ""} />
      ))}
      {fields.length === 0 && isRating === isSelected && getRoleLabel(column)}
    </span>
  );
}

function getInstruction(preview: Preview, options: Options): string {
  const text = strings.value;
  if ((options.layout ?? preview.layout) === "counts") return text.selectCategories;
  const isOneRaterPerColumn =
    !preview.pattern && preview.columns.every(({ role }) => role !== "value");
  if (!isOneRaterPerColumn || command.value === "study") return text.selectRatings;
  return command.value === "compare" ? text.selectMethods : text.selectRaters;
}

export function ColumnList({ preview, options }: Props): JSX.Element {
  const text = strings.value;
  const [typedQuery, setQuery] = useState("");
  const isSearchable = preview.columns.length > MAX_COLUMNS_WITHOUT_SEARCH;
  const terms = normalizeForSearch(isSearchable ? typedQuery : "")
    .split(/\s+/)
    .filter(Boolean);
  const matches = preview.columns.filter((column) =>
    terms.every((term) => normalizeForSearch(getColumnLabel(column)).includes(term)),
  );
  const selected = getRatingColumns(options, preview);
  const selectedSet = new Set(selected);
  const setColumns = (columns: PreviewColumn[]): void =>
    changeOptions(selectRatingColumns(columns, options, preview));
  const setSelected = (columns: PreviewColumn[], isSelected: boolean): void =>
    setColumns(
      preview.columns.filter((column) =>
        columns.includes(column) ? isSelected : selectedSet.has(column),
      ),
    );
  // "All" leaves out the columns that have another role, such as the subject's identifier.
  const selectable = matches.filter(({ role }) =>
    ["rater", "value", "category", "unused"].includes(role),
  );
  const formatSamples = ({ position }: PreviewColumn): string =>
    preview.rows
      .map(({ cells }) => cells[position - 1])
      .filter(Boolean)
      .slice(0, SAMPLE_COUNT)
      .join(" · ");

  return (
    <div
      class="columns"
      id={getFieldId("columns")}
      tabIndex={-1}
      role="group"
      aria-labelledby="columns-instruction"
    >
      <h3 id="columns-instruction">{getInstruction(preview, options)}</h3>
      {isSearchable && (
        <input
          {...PRIVATE_INPUT}
          data-draft
          role="searchbox"
          aria-label={text.searchColumns}
          placeholder={text.searchColumns}
          value={typedQuery}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
      )}
      <div class="actions">
        <p class="hint">{text.selectedCount(selected.length, preview.columns.length)}</p>
        <Button variant="link" onClick={() => setSelected(selectable, true)}>
          {terms.length > 0 ? text.selectMatches : text.selectAll}
        </Button>
        <Button variant="link" onClick={() => setSelected(matches, false)}>
          {terms.length > 0 ? text.deselectMatches : text.deselectAll}
        </Button>
      </div>
      {matches.length === 0 ? (
        <p class="hint">{text.noMatches}</p>
      ) : (
        <ul translate={false}>
          {matches.slice(0, MAX_LISTED_COLUMNS).map((column) => (
            <li key={column.position}>
              <label>
                <input
                  type="checkbox"
                  aria-label={getColumnLabel(column)}
                  checked={selectedSet.has(column)}
                  onChange={({ currentTarget }) => setSelected([column], currentTarget.checked)}
                />
                <span class="name">
                  <span>{getColumnLabel(column)}</span> <small>{formatSamples(column)}</small>
                </span>
                <ColumnRole column={column} isSelected={selectedSet.has(column)} />
              </label>
            </li>
          ))}
        </ul>
      )}
      {matches.length > MAX_LISTED_COLUMNS && (
        <p class="hint">{text.unlistedColumns(matches.length - MAX_LISTED_COLUMNS)}</p>
      )}
      {command.value === "compare" && selected.length > 1 && (
        <Button variant="link" icon="swap" onClick={() => setColumns(selected.toReversed())}>
          {text.reverseMethods}
        </Button>
      )}
    </div>
  );
}
