// The fields of options whose value is a list of typed items.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatList } from "../../lists";
import { getList } from "../../settings";
import { strings } from "../../text/language";
import { Button, ChipList, ItemInput, PRIVATE_INPUT } from "../controls";
import { FieldFrame, type FieldProps, getControlAttributes } from "./fieldFrame";

/** The items of the option in `props`, and a function that sets them. */
export function bindList({
  option,
  values,
  onChange,
}: FieldProps): [string[], (items: string[]) => void] {
  return [
    getList(values, option.name),
    (items) => onChange({ [option.name]: formatList([...new Set(items)]) || undefined }),
  ];
}

/** A comma between two digits is a decimal mark, not a delimiter. */
export function splitTypedItems(typed: string): string[] {
  return typed
    .split(/;|(?<!\d),|,(?!\d)/)
    .map((item) => item.trim())
    .filter(Boolean);
}

export function ListField(props: FieldProps): JSX.Element {
  const [items, setItems] = bindList(props);
  return (
    <FieldFrame {...props} wide>
      <ItemInput
        {...getControlAttributes(props)}
        onAdd={(typed) => setItems([...items, ...splitTypedItems(typed)])}
      />
      <ChipList items={items} onChange={setItems} />
    </FieldFrame>
  );
}

export function RecodeField(props: FieldProps): JSX.Element {
  const [items, setItems] = bindList(props);
  const [drafts, setDrafts] = useState(["", ""]);
  const addPair = (): void => {
    const labels = drafts.map((draft) => draft.trim());
    if (!labels.every(Boolean)) return;
    setItems([...items, labels.join("=")]);
    setDrafts(["", ""]);
  };
  return (
    <FieldFrame {...props} wide>
      <div class="input-row">
        {strings.value.recodeLabels.map((label, index) => (
          <input
            {...PRIVATE_INPUT}
            {...(index === 0 ? getControlAttributes(props) : { "aria-label": label })}
            key={index}
            data-draft
            placeholder={label}
            value={drafts[index]}
            onInput={({ currentTarget }) => setDrafts(drafts.with(index, currentTarget.value))}
            onKeyDown={({ key }) => key === "Enter" && addPair()}
            onBlur={addPair}
          />
        ))}
        <Button onClick={addPair}>{strings.value.add}</Button>
      </div>
      <ChipList items={items} formatItem={(item) => item.replace("=", " → ")} onChange={setItems} />
    </FieldFrame>
  );
}
