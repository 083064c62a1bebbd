// Plain questions that choose the form of the ICC.
import type { JSX } from "preact";
import type { Options } from "../../protocol";
import { getText } from "../../settings";
import { findOption } from "../../state/optionTable";
import { changeOptions } from "../../state/settingsActions";
import { strings } from "../../text/language";
import { RadioGroup } from "../controls";
import { getFieldId } from "./fieldFrame";

function getChoiceLabel(option: string, choice: string): string | undefined {
  return findOption(option)?.choices.find(({ value }) => value === choice)?.label;
}

function setModel(model: string): void {
  changeOptions({ model });
}

export function IccQuestions({ values }: { values: Options }): JSX.Element {
  const text = strings.value;
  const defaultModel = ["intra", "retest"].includes(getText(values, "design")) ? "3a" : "2";
  const model = getText(values, "model") || defaultModel;
  const unit = getText(values, "unit") || "single";
  const hasFixedRaters = model.startsWith("3");
  return (
    <>
      <RadioGroup
        variant="answers"
        legend={text.sameRatersQuestion}
        choices={[
          ["same", text.yes],
          ["different", text.differentRaters],
        ]}
        value={model === "1" ? "different" : "same"}
        onChange={(raters) => setModel(raters === "same" ? defaultModel : "1")}
      />
      {model !== "1" && (
        <RadioGroup
          variant="answers"
          legend={text.scopeQuestion}
          choices={[
            ["random", text.otherRaters],
            ["fixed", text.theseRaters],
          ]}
          value={hasFixedRaters ? "fixed" : "random"}
          onChange={(raters) =>
            setModel(raters === "random" ? "2" : defaultModel === "2" ? "3" : "3a")
          }
        />
      )}
      {hasFixedRaters && (
        <RadioGroup
          variant="answers"
          legend={text.offsetQuestion}
          choices={[
            ["3", text.offsetIgnored],
            ["3a", text.offsetCounted],
          ]}
          value={model}
          onChange={setModel}
        />
      )}
      <RadioGroup
        variant="answers"
        legend={text.unitQuestion}
        choices={[
          ["single", text.singleRating],
          ["average", text.averageRating],
        ]}
        value={unit}
        onChange={(choice) => changeOptions({ unit: choice })}
      />
      <p class="icc-form" id={getFieldId("model")} tabIndex={-1} role="status">
        <strong>{text.iccName(model.toUpperCase(), unit === "single" ? "1" : "k")}</strong>{" "}
        <span>
          {getChoiceLabel("model", model)}, {getChoiceLabel("unit", unit)}
        </span>
      </p>
    </>
  );
}
