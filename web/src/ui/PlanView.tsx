import type { JSX } from "preact";
import { ANALYSES, type Remedy } from "../protocol";
import { getScope } from "../settings";
import { listOptions } from "../state/optionTable";
import {
  changePlanOptions,
  PLAN_INPUTS,
  planAnalysis,
  planInput,
  planOptions,
} from "../state/plan";
import { planRunner } from "../state/runners";
import { mergeRemedy } from "../state/settingsActions";
import { strings } from "../text/language";
import { Disclosure, RadioGroup } from "./controls";
import { ErrorBox } from "./ErrorBox";
import { CommandSelector } from "./form/CommandSelector";
import { getFieldId, listSetLabels } from "./form/fieldFrame";
import { Fields } from "./form/fields";
import { FormLayout } from "./FormLayout";

function applyPlanRemedy(remedy: Remedy): void {
  changePlanOptions(getScope(mergeRemedy([], remedy), null).options);
}

export function PlanView(): JSX.Element {
  const text = strings.value;
  const analysis = planAnalysis.value;
  const computedOption = PLAN_INPUTS.find((name) => name !== planInput.value);
  const options = listOptions(`plan ${analysis}`).filter(
    ({ name, label }) => label && name !== computedOption,
  );
  const assumptions = [
    ...options.filter(({ name }) => name === planInput.value),
    ...options.filter(({ name, group }) => group === "plan" && name !== planInput.value),
  ];
  const advanced = options.filter(({ group }) => group !== "plan");
  const scope = { values: planOptions.value, onChange: changePlanOptions };
  const error = planRunner.response.value?.error;
  const errorOption = options.find(({ name }) => name === error?.option);
  return (
    <FormLayout
      heading={text.planHeading}
      lead={text.planLead}
      runner={planRunner}
      fileName={`accord-plan-${analysis}`}
      emptyHint={text.planEmptyHint}
      error={
        error && (
          <ErrorBox
            error={error}
            fieldId={errorOption ? getFieldId(errorOption.name) : null}
            onRemedy={applyPlanRemedy}
          />
        )
      }
    >
      <CommandSelector
        legend={text.planQuestion}
        commands={ANALYSES}
        value={analysis}
        onChange={(selected) => (planAnalysis.value = selected)}
      />
      <section class="panel" aria-labelledby="assumptions">
        <h2 id="assumptions">{text.assumptionsHeading}</h2>
        <RadioGroup
          variant="answers"
          legend={text.goalQuestion}
          choices={PLAN_INPUTS.map((name) => [name, text.goals[name]])}
          value={planInput.value}
          onChange={(name) => (planInput.value = name)}
        />
        <div class="fields">
          <Fields options={assumptions} {...scope} />
        </div>
        <Disclosure
          name="plan"
          title={text.optionGroups.analysis}
          badges={listSetLabels(advanced, planOptions.value)}
        >
          <Fields options={advanced} {...scope} />
        </Disclosure>
      </section>
    </FormLayout>
  );
}
