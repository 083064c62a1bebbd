// The scale of a single variable, or each variable's own analysis, scale and weights.
import type { JSX } from "preact";
import type { JobResponse, Preview, PreviewVariable } from "../../protocol";
import { getScope, getText } from "../../settings";
import { findOption, listOptions } from "../../state/optionTable";
import { changeOptions, resetVariable } from "../../state/settingsActions";
import { command, dataset } from "../../state/store";
import { strings } from "../../text/language";
import { Button, Disclosure, isDisclosureOpen } from "../controls";
import { CategoryOrder } from "./CategoryOrder";
import { Fields } from "./fields";

/** The options shown as soon as a variable is expanded. The others are one level deeper. */
const PRIMARY_OPTIONS = ["analysis", "weights", "matrix", "acceptable"];

export function getVariableDisclosure(name: string): string {
  return `variable ${name}`;
}

interface VariableProps {
  variable: PreviewVariable & { name: string };
  response: JobResponse;
}

function VariableFields({ variable, response }: VariableProps): JSX.Element {
  const { name, analysis } = variable;
  const { settings } = dataset.value;
  const { options: values } = getScope(settings, name);
  const options = listOptions(command.value).filter(
    (option) =>
      option.per_variable &&
      option.name !== "categories" &&
      (option.name === "analysis" ||
        !analysis ||
        option.commands.includes(analysis) ||
        values[option.name]),
  );
  const scope = {
    values,
    variable: name,
    inherited: getScope(settings, null).options,
    onChange: (changes: typeof values) => changeOptions(changes, name),
  };
  return (
    <>
      <Fields
        options={options.filter((option) => PRIMARY_OPTIONS.includes(option.name))}
        {...scope}
      />
      {analysis === "kappa" && (
        <CategoryOrder scale={variable} variable={name} response={response} />
      )}
      <Disclosure name={`more ${name}`} small title={strings.value.moreVariableOptions}>
        <Fields
          options={options.filter((option) => !PRIMARY_OPTIONS.includes(option.name))}
          {...scope}
        />
      </Disclosure>
      {Object.keys(values).length > 0 && (
        <Button variant="link" icon="undo" onClick={() => resetVariable(name)}>
          {strings.value.resetOptions}
        </Button>
      )}
    </>
  );
}

function VariableItem(props: VariableProps): JSX.Element {
  const { name, analysis, categories } = props.variable;
  const text = strings.value;
  const { options } = getScope(dataset.value.settings, name);
  const badges = Object.keys(options).flatMap((key) => {
    const option = findOption(key);
    const choice = option?.choices.find(({ value }) => value === getText(options, key));
    if (!option || key === "analysis") return [];
    return choice ? text.detectedChoice(option.label, choice.label) : option.label;
  });
  const title = (
    <>
      <span translate={false}>{name}</span>
      <small>
        {analysis && text.commands[analysis].method}
        {analysis === "kappa" &&
          categories.length > 0 &&
          ` · ${text.categoryCount(categories.length)}`}
      </small>
    </>
  );
  return (
    <li>
      <Disclosure name={getVariableDisclosure(name)} title={title} badges={badges}>
        {isDisclosureOpen(getVariableDisclosure(name)) && <VariableFields {...props} />}
      </Disclosure>
    </li>
  );
}

/** Counts without names go by position, so listing categories would rename them, not move them. */
function hasNamedCategories({ layout, header, columns }: Preview): boolean {
  const isCounted = layout === "table" || layout === "counts";
  return !isCounted || header || (layout === "table" && columns[0]?.role === "id");
}

/** The variables of the data, and any other that has settings, so that these can be reset. */
function listVariables({ variables }: Preview): VariableProps["variable"][] {
  const configured = dataset.value.settings.flatMap(({ variable }) => variable ?? []);
  const named = variables.flatMap(({ name, ...rest }) =>
    name !== null && (variables.length > 1 || configured.includes(name)) ? { name, ...rest } : [],
  );
  const absent = configured.filter((name) => named.every((variable) => variable.name !== name));
  return [
    ...named,
    ...absent.map((name) => ({ name, analysis: null, categories: [], ordered: false })),
  ];
}

export function VariablesPanel({ response }: { response: JobResponse }): JSX.Element | null {
  const { preview, error } = response;
  if (!preview) return null;
  const text = strings.value;
  const variables = listVariables(preview);
  const [first] = preview.variables;
  const scale = preview.categories.length > 0 ? preview : (first ?? preview);
  const isGiven = Boolean(getScope(dataset.value.settings, null).options.categories);
  const hasGlobalScale =
    findOption("categories", command.value) &&
    hasNamedCategories(preview) &&
    (isGiven ||
      (error?.option === "categories" && response.resultVariable === null) ||
      (variables.length === 0 && scale.categories.length > 0));
  if (variables.length === 0 && !hasGlobalScale) return null;
  return (
    <div class="panel">
      {variables.length > 0 && (
        <>
          <h2>{text.variablesHeading}</h2>
          <p class="hint">{text.variablesHint}</p>
          <ul class="variables">
            {variables.map((variable) => (
              <VariableItem key={variable.name} variable={variable} response={response} />
            ))}
          </ul>
        </>
      )}
      {hasGlobalScale && <CategoryOrder scale={scale} variable={null} response={response} />}
    </div>
  );
}
