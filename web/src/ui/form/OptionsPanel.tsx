// The global options, grouped as in the library's option table, and the settings file.
import type { JSX } from "preact";
import { ENCODINGS } from "../../encodings";
import type { JobResponse, OptionDescription, Options, Preview } from "../../protocol";
import { getScope } from "../../settings";
import { listOptions } from "../../state/optionTable";
import { GRID_FIXED_OPTIONS } from "../../state/requests";
import { dataRunner } from "../../state/runners";
import { changeOptions, loadSettingsFile, resetOptions } from "../../state/settingsActions";
import { command, dataset } from "../../state/store";
import { strings } from "../../text/language";
import { Button, Disclosure, FileButton } from "../controls";
import { ActionButton } from "../result/ActionButton";
import { downloadFile } from "../result/exports";
import { listSetLabels } from "./fieldFrame";
import { Fields } from "./fields";
import { IccQuestions } from "./IccQuestions";

/** These decide what a comparison of methods concludes, so they are outside the disclosures. */
const COMPARE_OPTIONS = ["acceptable", "ratio"];
/** These have their own controls when the input is a text or a file. */
const READING_PANEL_OPTIONS = ["columns", "value", "pattern", "sheet", "categories"];

/** True if the option called `name` can affect the visible dataset, whose last `response` is given. */
function isRelevant(
  { name, group, commands }: OptionDescription,
  response: JobResponse | null,
): boolean {
  const { content, settings } = dataset.value;
  const { kind } = content;
  const { options } = getScope(settings, null);
  const variables = response?.preview?.variables ?? [];
  if (name === "error-ratio")
    return settings.some((scope) => scope.options.regression === "deming");
  if (name === "pool") return variables.length > 1;
  if (name === "hidden") return Boolean(response?.sheetNames.length);
  if (name === "separator") return !response?.sheetNames.length;
  if (name === "encoding") return kind === "file";
  if (name === "accept" || name === "analysis") return false;
  // A study has the options of the analyses that its variables use.
  if (command.value === "study" && group === "analysis" && !options.analysis)
    return (
      variables.length === 0 ||
      variables.some(({ analysis }) => !analysis || commands.includes(analysis))
    );
  if (kind === "counts") return group === "analysis" && name !== "reference";
  if (kind === "measurements") return ![...READING_PANEL_OPTIONS, "skip-lines"].includes(name);
  return true;
}

/** `option`, with the file's encodings as choices and the library's detection spelled out. */
function adaptChoices(
  option: OptionDescription,
  values: Options,
  preview: Preview | null,
): OptionDescription {
  if (option.name === "encoding") {
    const choices = ["", ...ENCODINGS].map((value) => ({ value, label: value || "UTF-8" }));
    return { ...option, kind: "choice", choices };
  }
  if (!preview?.layout || values[option.name]) return option;
  const { layout, separator, decimal, header } = preview;
  const detections: Record<string, string | null> = {
    layout,
    separator,
    decimal,
    header: header ? "yes" : "no",
  };
  const [automatic, ...others] = option.choices;
  const detected = others.find(({ value }) => value === detections[option.name]);
  if (!automatic || !detected) return option;
  const label = strings.value.detectedChoice(automatic.label, detected.label);
  return { ...option, choices: [{ ...automatic, label }, ...others] };
}

/** The options that get a field here: the relevant ones, and any that is set or named by an error. */
function listVisibleOptions(values: Options, response: JobResponse | null): OptionDescription[] {
  const excluded = "grid" in dataset.value.content ? GRID_FIXED_OPTIONS : READING_PANEL_OPTIONS;
  return listOptions(command.value)
    .filter(({ name, label }) => label && !excluded.includes(name))
    .filter(
      (option) =>
        isRelevant(option, response) ||
        values[option.name] ||
        response?.error?.option === option.name,
    )
    .map((option) => adaptChoices(option, values, response?.preview ?? null));
}

function SettingsFileActions(): JSX.Element {
  const text = strings.value;
  const saveSettings = async (): Promise<void> => {
    const json = await dataRunner.exportJob("settings");
    downloadFile("accord-settings.json", new Blob([json], { type: "application/json" }));
  };
  return (
    <div class="field wide">
      <div class="tools settings-file">
        {dataRunner.response.value && (
          <ActionButton
            icon="save"
            label={text.saveSettings}
            action={saveSettings}
            onFailure={() => text.saveFailed}
          />
        )}
        <FileButton
          id="settings-file"
          variant="link"
          icon="open"
          accept=".json"
          onSelect={([file]) => void (file && loadSettingsFile(file))}
        >
          {text.openSettings}
        </FileButton>
      </div>
      <p class="hint">{text.settingsHint}</p>
    </div>
  );
}

export function OptionsPanel({ response }: { response: JobResponse | null }): JSX.Element {
  const text = strings.value;
  const { options: values } = getScope(dataset.value.settings, null);
  const scope = { values, preview: response?.preview, onChange: changeOptions };
  const variables = response?.preview?.variables ?? [];
  const hasIcc =
    command.value === "icc" ||
    (command.value === "study" && variables.some(({ analysis }) => analysis === "icc"));
  // The simple calculator keeps the settings file among its advanced options.
  const isReadFromData = response !== null && !("grid" in dataset.value.content);
  const options = listVisibleOptions(values, response);
  const prominentNames = command.value === "compare" ? COMPARE_OPTIONS : [];
  const prominent = options.filter(({ name }) => prominentNames.includes(name));
  const questionNames = hasIcc ? ["model", "unit"] : [];
  const renderGroup = (group: "roles" | "reading" | "analysis"): JSX.Element | null => {
    const members = options.filter(
      (option) =>
        option.group === group && ![...prominentNames, ...questionNames].includes(option.name),
    );
    const badges = listSetLabels(members, values);
    if (members.length === 0 || (group !== "analysis" && !response && badges.length === 0))
      return null;
    return (
      <Disclosure name={group} title={text.optionGroups[group]} badges={badges}>
        <Fields options={members} {...scope} />
        {badges.length > 0 && (
          <Button
            variant="link"
            icon="undo"
            onClick={() => resetOptions(members.map(({ name }) => name))}
          >
            {text.resetOptions}
          </Button>
        )}
        {group === "analysis" && !isReadFromData && <SettingsFileActions />}
      </Disclosure>
    );
  };
  return (
    <div class="panel">
      {command.value !== "kappa" && command.value !== "study" && <h2>{text.designHeading}</h2>}
      {command.value === "icc" && <IccQuestions values={values} />}
      <Fields options={prominent} {...scope} />
      {hasIcc && command.value === "study" && (
        <Disclosure name="icc" title={text.iccForm}>
          <div class="field wide questions">
            <IccQuestions values={values} />
          </div>
        </Disclosure>
      )}
      {renderGroup("roles")}
      {renderGroup("reading")}
      {renderGroup("analysis")}
      {isReadFromData && <SettingsFileActions />}
    </div>
  );
}
