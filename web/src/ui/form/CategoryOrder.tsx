// A scale in order. Its categories move by buttons, by the arrow keys or by dragging.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { JobResponse, Scale } from "../../protocol";
import { getList, getScope } from "../../settings";
import { setCategories } from "../../state/settingsActions";
import { dataset } from "../../state/store";
import { strings } from "../../text/language";
import { Button, Disclosure, IconButton, ItemInput } from "../controls";
import { getFieldId } from "./fieldFrame";

interface Props {
  /** The scale as the library read it. */
  scale: Scale;
  variable: string | null;
  response: JobResponse;
}

export function CategoryOrder({ scale, variable, response }: Props): JSX.Element {
  const text = strings.value;
  const id = getFieldId("categories", variable);
  const scope = getScope(dataset.value.settings, variable);
  const { staleLabels } = response;
  const given = getList(scope.options, "categories").filter(
    (label) => !staleLabels.some((stale) => stale.variable === variable && stale.label === label),
  );
  const categories = given.length > 0 ? given : scale.categories;
  const observedLabels = given.length > 0 ? (scope.observedLabels ?? []) : scale.categories;
  const [announcement, setAnnouncement] = useState("");
  const draggedIndex = useRef<number | null>(null);
  const focusedElement = useRef<Element | null>(null);

  // An element that moves in the document loses the focus.
  useLayoutEffect(() => {
    if (focusedElement.current instanceof HTMLElement) focusedElement.current.focus();
    focusedElement.current = null;
  });

  const setScale = (next: string[]): void => setCategories(variable, next, observedLabels);
  const addCategory = (label: string): void =>
    setCategories(
      variable,
      [...new Set([...categories, label])],
      observedLabels.filter((other) => other !== label),
    );
  const moveCategory = (from: number, to: number): void => {
    const label = categories[from];
    if (label === undefined || to < 0 || to >= categories.length || to === from) return;
    focusedElement.current = document.activeElement;
    setScale(categories.toSpliced(from, 1).toSpliced(to, 0, label));
    setAnnouncement(text.moved(label, to + 1, categories.length));
  };
  const handleKeyDown = (event: KeyboardEvent, from: number): void => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    moveCategory(from, event.key === "ArrowUp" ? from - 1 : from + 1);
  };

  return (
    <div class="order" id={id} tabIndex={-1} role="group" aria-labelledby={`heading-${id}`}>
      <h3 id={`heading-${id}`}>{text.orderHeading}</h3>
      <ol translate={false}>
        {categories.map((label, index) => (
          <li
            key={label}
            draggable
            onKeyDown={(event) => handleKeyDown(event, index)}
            onDragStart={() => (draggedIndex.current = index)}
            onDragEnd={() => (draggedIndex.current = null)}
            onDragOver={(event) => event.preventDefault()}
            onDrop={() => moveCategory(draggedIndex.current ?? index, index)}
          >
            <span>{label}</span>
            <IconButton
              icon="up"
              label={text.moveUp(label)}
              disabled={index === 0}
              onClick={() => moveCategory(index, index - 1)}
            />
            <IconButton
              icon="down"
              label={text.moveDown(label)}
              disabled={index === categories.length - 1}
              onClick={() => moveCategory(index, index + 1)}
            />
            {given.length > 0 && (
              <IconButton
                icon="cross"
                label={text.remove(label)}
                onClick={() => setScale(categories.toSpliced(index, 1))}
              />
            )}
          </li>
        ))}
      </ol>
      <p class="visually-hidden" role="status">
        {announcement}
      </p>
      {given.length === 0 && !scale.ordered && categories.length > 0 && (
        <>
          <p class="hint">{text.unorderedHint}</p>
          <Button onClick={() => setScale(categories)}>{text.confirmOrder}</Button>
        </>
      )}
      {given.length > 0 && (
        <Button variant="link" icon="undo" onClick={() => setScale([])}>
          {text.resetOrder}
        </Button>
      )}
      <Disclosure name={`add-${id}`} small title={text.addCategory}>
        <div class="field">
          <label for={`add-${id}`}>{text.unusedCategory}</label>
          <ItemInput id={`add-${id}`} onAdd={addCategory} />
        </div>
      </Disclosure>
    </div>
  );
}
