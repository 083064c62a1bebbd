// The field for each option that the library describes.
import type { JSX } from "preact";
import type { OptionDescription } from "../../protocol";
import { getText } from "../../settings";
import { ROLE_BY_OPTION } from "../../state/columns";
import { findOption } from "../../state/optionTable";
import { strings } from "../../text/language";
import { type Choice, PRIVATE_INPUT, Select } from "../controls";
import { ColumnField, ColumnListField, FilterField } from "./columnFields";
import {
  FieldFrame,
  FieldHelp,
  type FieldProps,
  getControlAttributes,
  type ScopeProps,
} from "./fieldFrame";
import { ListField, RecodeField } from "./listFields";
import { PrevalenceField } from "./PrevalenceField";

/** The choice of weights that stands for the "matrix" option. */
const MATRIX_CHOICE = "matrix";
/** An empty matrix, which the library refuses. An unset one would give an unweighted result. */
const EMPTY_MATRIX = "\n";

function listChoices({ choices }: OptionDescription): Choice[] {
  return choices.map(({ value, label }) => [value, label]);
}

/** The choice that applies when the scope leaves the option unset. */
function getDefaultChoice({ option, inherited = {} }: FieldProps): string {
  return getText(inherited, option.name) || (option.choices[0]?.value ?? "");
}

function SelectField(props: FieldProps): JSX.Element {
  const { option, values, onChange } = props;
  const defaultChoice = getDefaultChoice(props);
  return (
    <FieldFrame {...props} wide={["layout", "model", "design"].includes(option.name)}>
      <Select
        {...getControlAttributes(props)}
        choices={listChoices(option)}
        value={getText(values, option.name) || defaultChoice}
        onChange={(value) =>
          onChange({ [option.name]: value === defaultChoice ? undefined : value })
        }
      />
    </FieldFrame>
  );
}

function TextField(props: FieldProps): JSX.Element {
  const { option, values, inherited = {}, onChange } = props;
  const isRatio = values.ratio ?? inherited.ratio;
  const examples: Record<string, string> = { level: "95", acceptable: isRatio ? "10%" : "" };
  return (
    <FieldFrame {...props}>
      <input
        {...PRIVATE_INPUT}
        {...getControlAttributes(props)}
        placeholder={getText(inherited, option.name) || examples[option.name]}
        value={getText(values, option.name)}
        onInput={({ currentTarget }) =>
          onChange({ [option.name]: currentTarget.value || undefined })
        }
      />
    </FieldFrame>
  );
}

function FlagField(props: FieldProps): JSX.Element {
  const { option, values, inherited, onChange } = props;
  const isInherited = inherited?.[option.name] === true;
  const attributes = getControlAttributes(props);
  return (
    <div class="field flag">
      <input
        type="checkbox"
        {...attributes}
        checked={(values[option.name] ?? isInherited) === true}
        onChange={({ currentTarget: { checked } }) =>
          onChange({ [option.name]: checked === isInherited ? undefined : checked || "no" })
        }
      />
      <label for={attributes.id}>{option.label}</label>
      <FieldHelp {...props} />
    </div>
  );
}

function WeightsField(props: FieldProps): JSX.Element {
  const { option, values, inherited, onChange } = props;
  const matrixOption = findOption("matrix");
  const matrix = getText(values, "matrix");
  const defaultChoice = inherited?.matrix ? MATRIX_CHOICE : getDefaultChoice(props);
  const selectWeights = (choice: string): void =>
    onChange({
      weights: choice === defaultChoice || choice === MATRIX_CHOICE ? undefined : choice,
      matrix: choice === MATRIX_CHOICE ? EMPTY_MATRIX : undefined,
    });
  return (
    <>
      <FieldFrame {...props}>
        <Select
          {...getControlAttributes(props)}
          choices={[...listChoices(option), [MATRIX_CHOICE, strings.value.matrixChoice]]}
          value={matrix ? MATRIX_CHOICE : getText(values, "weights") || defaultChoice}
          onChange={selectWeights}
        />
      </FieldFrame>
      {matrixOption && matrix && (
        <FieldFrame {...props} option={matrixOption} wide>
          <textarea
            {...PRIVATE_INPUT}
            {...getControlAttributes({ ...props, option: matrixOption })}
            placeholder={"0 1 3\n1 0 1\n3 1 0"}
            value={matrix === EMPTY_MATRIX ? "" : matrix}
            onInput={({ currentTarget }) =>
              onChange({ matrix: currentTarget.value || EMPTY_MATRIX })
            }
          />
        </FieldFrame>
      )}
    </>
  );
}

type FieldComponent = (props: FieldProps) => JSX.Element | null;

const FIELD_BY_NAME: Record<string, FieldComponent | undefined> = {
  ...Object.fromEntries(Object.keys(ROLE_BY_OPTION).map((name) => [name, ColumnField])),
  id: ColumnListField,
  columns: ColumnListField,
  value: ColumnListField,
  keep: ColumnListField,
  reference: ColumnListField,
  where: FilterField,
  missing: ListField,
  categories: ListField,
  accept: ListField,
  "skip-lines": ListField,
  recode: RecodeField,
  prevalence: PrevalenceField,
  weights: WeightsField,
  // WeightsField includes it.
  matrix: () => null,
};

const FIELD_BY_KIND = { choice: SelectField, flag: FlagField, text: TextField };

export function Fields({
  options,
  ...scope
}: ScopeProps & { options: OptionDescription[] }): JSX.Element {
  return (
    <>
      {options.map((option) => {
        const Field = FIELD_BY_NAME[option.name] ?? FIELD_BY_KIND[option.kind];
        return <Field key={option.name} option={option} {...scope} />;
      })}
    </>
  );
}
