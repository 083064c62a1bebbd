// The text area to paste into. The text goes to the library as it is.
import type { JSX, TargetedClipboardEvent } from "preact";
import { editText, MAX_TEXT_LENGTH, openText } from "../../state/actions";
import { command } from "../../state/store";
import { strings } from "../../text/language";
import { PRIVATE_INPUT } from "../controls";
import { ERROR_ID } from "../ErrorBox";

const TEXT_ID = "pasted-text";

/** Selects `line`, or its cell at `column` if no quote makes the cells' bounds uncertain. */
export function selectTextLocation(
  line: number,
  column: number,
  separator: string | undefined,
): void {
  const area = document.getElementById(TEXT_ID);
  if (!(area instanceof HTMLTextAreaElement)) return;
  const lines = area.value.split("\n");
  const computeOffset = (pieces: string[], count: number): number =>
    pieces.slice(0, count).reduce((length, piece) => length + piece.length + 1, 0);
  const text = lines[line - 1] ?? "";
  const cells = separator && !text.includes('"') ? text.split(separator) : [];
  const cell = cells[column - 1];
  const start = computeOffset(lines, line - 1) + (cell ? computeOffset(cells, column - 1) : 0);
  area.focus();
  area.setSelectionRange(start, start + (cell || text).length);
  area.scrollTop = (area.scrollHeight * (line - 0.5)) / lines.length - area.clientHeight / 2;
}

/** A paste that replaces the whole text is a new dataset. */
function handlePaste(event: TargetedClipboardEvent<HTMLTextAreaElement>): void {
  const { value, selectionStart, selectionEnd } = event.currentTarget;
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
  if (!pasted || ((before || after).trim() && pasted.length <= MAX_TEXT_LENGTH)) return;
  event.preventDefault();
  openText(before + pasted + after);
}

export function TextInput({ text, isInvalid }: { text: string; isInvalid: boolean }): JSX.Element {
  const { pasteLabel, pasteSamples } = strings.value;
  return (
    <>
      <label class="hint" for={TEXT_ID}>
        {pasteLabel}
      </label>
      <textarea
        {...PRIVATE_INPUT}
        id={TEXT_ID}
        wrap="off"
        aria-invalid={isInvalid}
        aria-describedby={isInvalid ? ERROR_ID : undefined}
        placeholder={pasteSamples[command.value === "compare" ? "icc" : command.value]}
        value={text}
        onInput={({ currentTarget }) => editText(currentTarget.value)}
        onPaste={handlePaste}
      />
    </>
  );
}
