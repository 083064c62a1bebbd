// The small controls that every form shares.
import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { strings } from "../text/language";
import { Icon, type IconName } from "./Icon";

/** Spell checkers and form history may store or send what is typed. */
export const PRIVATE_INPUT = {
  autocomplete: "off",
  autocapitalize: "off",
  spellcheck: false,
} as const;

interface ButtonProps {
  onClick: () => void;
  children: ComponentChildren;
  icon?: IconName;
  variant?: "primary" | "secondary" | "link";
}

export function Button({
  onClick,
  children,
  icon,
  variant = "secondary",
}: ButtonProps): JSX.Element {
  return (
    <button type="button" class={`button ${variant}`} onClick={onClick}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  /** A disabled button stays focusable, so that the keyboard focus is not lost. */
  disabled?: boolean;
}

export function IconButton({ icon, label, onClick, disabled }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

interface FileButtonProps extends Omit<ButtonProps, "onClick"> {
  id: string;
  multiple?: boolean;
  accept?: string;
  onSelect: (files: File[]) => void;
}

export function FileButton(props: FileButtonProps): JSX.Element {
  const { icon, variant = "secondary", children, onSelect, ...attributes } = props;
  return (
    <label class={`button ${variant}`}>
      <input
        {...attributes}
        type="file"
        class="visually-hidden"
        onChange={({ currentTarget }) => {
          const files = Array.from(currentTarget.files ?? []);
          if (files.length > 0) onSelect(files);
          // Otherwise choosing the same file again, once corrected, would fire no event.
          currentTarget.value = "";
        }}
      />
      {icon && <Icon name={icon} />}
      {children}
    </label>
  );
}

interface RadioGroupProps<Value> {
  legend: string;
  variant: "cards" | "tabs" | "answers" | "patterns";
  choices: (readonly [Value, ComponentChildren])[];
  value: Value;
  onChange: (value: Value) => void;
}

export function RadioGroup<Value extends string>(props: RadioGroupProps<Value>): JSX.Element {
  const groupName = useId();
  return (
    <fieldset class={`choices ${props.variant}`}>
      <legend>{props.legend}</legend>
      <div>
        {props.choices.map(([value, label]) => (
          <label key={value}>
            <input
              type="radio"
              name={groupName}
              value={value}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            <span>{label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export type Choice = readonly [value: string, label: string];

interface SelectProps {
  id?: string;
  "aria-label"?: string;
  "aria-describedby"?: string;
  choices: readonly Choice[];
  value: string;
  onChange: (value: string) => void;
}

/** A `value` that is not among `choices`, as from a settings file, is listed as it is. */
export function Select({ choices, value, onChange, ...attributes }: SelectProps): JSX.Element {
  const isListed = choices.some(([listed]) => listed === value);
  return (
    <select
      {...attributes}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    >
      {[...choices, ...(isListed ? [] : [[value, value]])].map(([choice, label]) => (
        <option key={choice} value={choice}>
          {label}
        </option>
      ))}
    </select>
  );
}

interface ItemInputProps {
  id: string;
  "aria-describedby"?: string;
  onAdd: (item: string) => void;
}

/** Adds an item to a list. Losing the focus adds it too, so that no typed text is ignored. */
export function ItemInput({ onAdd, ...attributes }: ItemInputProps): JSX.Element {
  const [draft, setDraft] = useState("");
  const addItem = (): void => {
    if (draft.trim()) onAdd(draft.trim());
    setDraft("");
  };
  return (
    <div class="input-row">
      <input
        {...PRIVATE_INPUT}
        {...attributes}
        data-draft
        value={draft}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && addItem()}
        onBlur={addItem}
      />
      <Button onClick={addItem}>{strings.value.add}</Button>
    </div>
  );
}

interface ChipListProps {
  items: readonly string[];
  formatItem?: (item: string) => string;
  onChange: (items: string[]) => void;
}

export function ChipList({
  items,
  formatItem = String,
  onChange,
}: ChipListProps): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <ul class="chips" translate={false}>
      {items.map((item) => (
        <li key={item}>
          {formatItem(item)}
          <IconButton
            icon="cross"
            label={strings.value.remove(formatItem(item))}
            onClick={() => onChange(items.filter((other) => other !== item))}
          />
        </li>
      ))}
    </ul>
  );
}

/** Which disclosures are open, by name. It outlives a view, so that Back restores its layout. */
const openDisclosures = signal<Readonly<Record<string, boolean>>>({});

export function isDisclosureOpen(name: string): boolean {
  return openDisclosures.value[name] ?? false;
}

export function setDisclosureOpen(name: string, isOpen: boolean): void {
  if (isOpen !== (openDisclosures.peek()[name] ?? false))
    openDisclosures.value = { ...openDisclosures.peek(), [name]: isOpen };
}

interface DisclosureProps {
  name: string;
  title: ComponentChildren;
  /** What is set inside, shown even when it is closed. */
  badges?: string[];
  small?: boolean;
  children: ComponentChildren;
}

export function Disclosure({
  name,
  title,
  badges = [],
  small,
  children,
}: DisclosureProps): JSX.Element {
  return (
    <details
      class={small ? "disclosure small" : "disclosure"}
      open={isDisclosureOpen(name)}
      onToggle={({ currentTarget }) => setDisclosureOpen(name, currentTarget.open)}
    >
      <summary>
        {title}
        {badges.map((badge) => (
          <span class="badge" key={badge}>
            {badge}
          </span>
        ))}
      </summary>
      <div class="fields">{children}</div>
    </details>
  );
}
