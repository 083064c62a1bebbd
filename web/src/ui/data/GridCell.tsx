// A cell of either grid, with the keys and the paste of a spreadsheet.
import type { JSX, TargetedKeyboardEvent } from "preact";
import { editGrid, openText } from "../../state/actions";
import { type Grid, NAMES_ROW, padGrid, type Position, writeBlock } from "../../state/grid";
import { pasteIntoGrid } from "../../state/gridPaste";
import { getColumnNames } from "../../state/requests";
import { state } from "../../state/store";
import { PRIVATE_INPUT } from "../controls";
import { ERROR_ID } from "../ErrorBox";

interface Props {
  grid: Grid;
  position: Position;
  isSquare: boolean;
  label: string;
  placeholder?: string;
  isInvalid?: boolean;
}

/** Enter moves in reading order, and the side arrows leave a cell only from the edge of its text. */
function findTargetCell(
  event: KeyboardEvent,
  input: HTMLInputElement,
  props: Props,
): Position | null {
  const { row, column } = props.position;
  if (event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return null;
  if (props.isSquare && row === NAMES_ROW)
    return event.key === "Enter" ? { row, column: column + 1 } : null;
  switch (event.key) {
    case "ArrowUp":
      return props.isSquare && row === 0 ? null : { row: row - 1, column };
    case "ArrowDown":
      return { row: row + 1, column };
    case "ArrowLeft":
      return input.selectionStart === 0 ? { row, column: column - 1 } : null;
    case "ArrowRight":
      return input.selectionEnd === input.value.length ? { row, column: column + 1 } : null;
    case "Enter":
      return column + 1 < props.grid.names.length
        ? { row, column: column + 1 }
        : { row: row + 1, column: 0 };
    default:
      return null;
  }
}

function getCellId({ row, column }: Position): string {
  return row === NAMES_ROW ? `name-${column + 1}` : `cell-${row + 1}-${column + 1}`;
}

export function GridCell(props: Props): JSX.Element {
  const { grid, position, isSquare, isInvalid } = props;
  const handleKeyDown = (event: TargetedKeyboardEvent<HTMLInputElement>): void => {
    const target = findTargetCell(event, event.currentTarget, props);
    const next = target && document.getElementById(getCellId(target));
    if (!(next instanceof HTMLInputElement)) return;
    event.preventDefault();
    next.focus();
    next.select();
  };
  const handlePaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const result = pasteIntoGrid(
      text,
      grid,
      position,
      isSquare,
      getColumnNames(grid, state.value.analysis),
    );
    if (!result) return;
    event.preventDefault();
    if ("grid" in result) editGrid(result.grid);
    else openText(result.text);
  };
  const setCell = (cell: string): void =>
    editGrid(padGrid(writeBlock(grid, position, [[cell]]), isSquare), getCellId(position));
  return (
    <input
      {...PRIVATE_INPUT}
      id={getCellId(position)}
      class={position.row === NAMES_ROW ? "name" : "number"}
      // The decimal keypad of a phone has no minus sign, so only counts ask for a keypad.
      inputMode={isSquare && position.row !== NAMES_ROW ? "numeric" : "text"}
      aria-label={props.label}
      aria-invalid={isInvalid}
      aria-describedby={isInvalid ? ERROR_ID : undefined}
      placeholder={props.placeholder}
      value={(position.row === NAMES_ROW ? grid.names : grid.rows[position.row])?.[position.column]}
      onInput={({ currentTarget }) => setCell(currentTarget.value)}
      onKeyDown={handleKeyDown}
      onPaste={handlePaste}
    />
  );
}
