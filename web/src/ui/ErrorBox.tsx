// An error's message, with a button for each remedy and one that leads to the option it names.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Diagnostic, PageErrorCode, Remedy } from "../protocol";
import { findOption } from "../state/optionTable";
import { strings } from "../text/language";
import { Button } from "./controls";
import { Icon } from "./Icon";
import { PatternLabel } from "./PatternLabel";

export const ERROR_ID = "error";

/** Opens the disclosures around the element `id`, then focuses it and scrolls to it. */
export function revealElement(id: string): void {
  const element = document.getElementById(id);
  for (let parent = element?.parentElement; parent; parent = parent.parentElement)
    if (parent instanceof HTMLDetailsElement) parent.open = true;
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: "center" });
}

/** The library's label, with a pattern shown as tags rather than in its syntax. */
function RemedyLabel({ label, changes }: Remedy): JSX.Element {
  const pattern = changes.find(({ option }) => option === "pattern")?.value;
  const index = pattern ? label.indexOf(pattern) : -1;
  if (!pattern || index < 0) return <span>{label}</span>;
  return (
    <span>
      {label.slice(0, index)}
      <PatternLabel pattern={pattern} />
      {label.slice(index + pattern.length)}
    </span>
  );
}

interface Props {
  error: Diagnostic;
  /** The element of the field for `error.option`, or null if the form has none. */
  fieldId: string | null;
  /** A button that corrects the data themselves, shown before the remedies. */
  correction?: ComponentChildren;
  onRemedy: (remedy: Remedy) => void;
  /** Further buttons, such as one that leads to the error's location in the data. */
  children?: ComponentChildren;
}

export function ErrorBox({ error, fieldId, correction, onRemedy, children }: Props): JSX.Element {
  const text = strings.value;
  const box = useRef<HTMLDivElement>(null);
  // After a drop the message may be outside the viewport. Scrolling would disturb an edit.
  useEffect(() => {
    if (!document.activeElement?.matches("textarea, select, input:not([type=file])"))
      box.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const optionLabel = findOption(error.option ?? "")?.label;
  return (
    <div class="error" ref={box}>
      <Icon name="alert" />
      <div>
        <strong>{text.errorHeading}</strong>
        <p id={ERROR_ID} role="alert" tabIndex={-1}>
          {error.message ?? text.errors[error.code as PageErrorCode]}
        </p>
        <div class="actions remedies">
          {correction}
          {error.remedies.map((remedy, index) => (
            <Button key={index} icon="check" onClick={() => onRemedy(remedy)}>
              <RemedyLabel {...remedy} />
            </Button>
          ))}
        </div>
        <div class="actions">
          {children}
          {fieldId && optionLabel && (
            <Button variant="link" onClick={() => revealElement(fieldId)}>
              {text.goToOption(optionLabel)}
            </Button>
          )}
        </div>
      </div>
    </div>
  );
}
