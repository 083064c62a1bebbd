import type { JSX } from "preact";
import { ANALYSES } from "../protocol";
import { selectCommand, showExample } from "../state/actions";
import { getDefaultExample } from "../state/examples";
import { dataRunner } from "../state/runners";
import { command, dataset } from "../state/store";
import { strings } from "../text/language";
import { Button } from "./controls";
import { DataError } from "./data/DataError";
import { DataPanel } from "./data/DataPanel";
import { ReadingPanel } from "./data/ReadingPanel";
import { CommandSelector } from "./form/CommandSelector";
import { OptionsPanel } from "./form/OptionsPanel";
import { VariablesPanel } from "./form/VariablesPanel";
import { FormLayout } from "./FormLayout";

export function AnalyseView(): JSX.Element {
  const text = strings.value;
  const response = dataRunner.response.value;
  const isGrid = "grid" in dataset.value.content;
  const exampleButton = (
    <Button variant="primary" onClick={() => showExample(getDefaultExample(command.value))}>
      {text.seeExample}
    </Button>
  );
  return (
    <FormLayout
      heading={text.heading}
      lead={text.lead}
      runner={dataRunner}
      fileName={`accord-${command.value}`}
      emptyHint={text.emptyHint}
      emptyAction={exampleButton}
      error={response?.error && <DataError error={response.error} response={response} />}
    >
      <CommandSelector
        legend={text.question}
        commands={[...ANALYSES, "study"]}
        value={command.value}
        onChange={selectCommand}
      />
      <DataPanel response={response} />
      {response && !isGrid && (
        <>
          <ReadingPanel response={response} />
          <VariablesPanel response={response} />
        </>
      )}
      <OptionsPanel response={response} />
    </FormLayout>
  );
}
