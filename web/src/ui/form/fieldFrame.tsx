// What every option's field shares: its props, its element identifiers, its label and its help.
import type { ComponentChildren, JSX } from "preact";
import type { OptionDescription, Options, Preview } from "../../protocol";
import { strings } from "../../text/language";

/** The values of one scope of options, and how to change them. */
export interface ScopeProps {
  values: Options;
  /** The global options, which a variable's unset options fall back on. */
  inherited?: Options;
  /** The variable that `values` belong to; absent for the global options. */
  variable?: string;
  preview?: Preview | null;
  onChange: (changes: Options) => void;
}

export interface FieldProps extends ScopeProps {
  option: OptionDescription;
}

export function getFieldId(name: string, variable?: string | null): string {
  return typeof variable === "string"
    ? `option-${name}-for-${encodeURIComponent(variable)}`
    : `option-${name}`;
}

/** The attributes that tie a control to the label and help of its FieldFrame. */
export function getControlAttributes({ option, variable }: FieldProps): {
  id: string;
  "aria-describedby": string;
} {
  const id = getFieldId(option.name, variable);
  return { id, "aria-describedby": `help-${id}` };
}

export function FieldHelp(props: FieldProps): JSX.Element {
  const { name, help } = props.option;
  // The library's help for some options describes a syntax that their controls replace.
  const overrides: Record<string, string | undefined> = strings.value.optionHelp;
  return (
    <p class="hint" id={getControlAttributes(props)["aria-describedby"]}>
      {overrides[name] ?? help}
    </p>
  );
}

export function FieldFrame(
  props: FieldProps & { wide?: boolean; children: ComponentChildren },
): JSX.Element {
  return (
    <div class={props.wide ? "field wide" : "field"}>
      <label for={getControlAttributes(props).id}>{props.option.label}</label>
      {props.children}
      <FieldHelp {...props} />
    </div>
  );
}

/** The labels of those `options` that are set in `values`, for a Disclosure's badges. */
export function listSetLabels(options: OptionDescription[], values: Options): string[] {
  return options.filter(({ name }) => values[name]).map(({ label }) => label);
}
