// The inputs for the data, with the examples and the undo buttons.
import type { JSX } from "preact";
import type { JobResponse } from "../../protocol";
import { clearDataset, editFiles, selectInputMode, showExample } from "../../state/actions";
import { EXAMPLE_NAMES, type ExampleName, getDefaultExample } from "../../state/examples";
import { restorePreviousSettings, settingsError } from "../../state/settingsActions";
import {
  canRedo,
  canUndo,
  command,
  dataset,
  hasData,
  INPUT_MODES,
  redo,
  state,
  undo,
} from "../../state/store";
import { strings } from "../../text/language";
import { Button, IconButton, RadioGroup } from "../controls";
import { FileInput } from "./FileInput";
import { GridInput } from "./GridInput";
import { TextInput } from "./TextInput";

function ExampleList({ selected }: { selected: ExampleName }): JSX.Element {
  const { examples, exampleList } = strings.value;
  return (
    <div class="examples" role="group" aria-label={exampleList}>
      <div>
        {EXAMPLE_NAMES.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === selected}
            onClick={() => showExample(name)}
          >
            {examples[name].name}
          </button>
        ))}
      </div>
      <p class="hint">{examples[selected].description}</p>
    </div>
  );
}

/** New data start from the default settings. This offers those of the data that they replaced. */
function PreviousDatasetActions(): JSX.Element | null {
  const { previous, content, settings } = dataset.value;
  if (!previous || settings.length > 0) return null;
  const text = strings.value;
  const previousFiles = previous.content.kind === "file" ? previous.content.files : [];
  const files = content.kind === "file" ? content.files : [];
  const canJoin =
    files.length > 0 &&
    previousFiles.length > 0 &&
    files.every(({ name }) => previousFiles.every((file) => file.name !== name));
  if (!canJoin && previous.settings.length === 0) return null;
  return (
    <div class="actions">
      {canJoin && (
        <Button variant="link" icon="plus" onClick={() => editFiles([...previousFiles, ...files])}>
          {text.joinPrevious(previousFiles.map(({ name }) => name).join(", "))}
        </Button>
      )}
      {previous.settings.length > 0 && (
        <Button variant="link" icon="undo" onClick={restorePreviousSettings}>
          {text.reuseSettings}
        </Button>
      )}
    </div>
  );
}

export function DataPanel({ response }: { response: JobResponse | null }): JSX.Element {
  const { analysis, inputMode } = state.value;
  const { content, example } = dataset.value;
  const text = strings.value;
  return (
    <section class="panel" aria-labelledby="data">
      <header>
        <h2 id="data">{text.dataHeading}</h2>
        <div class="actions">
          <Button variant="link" onClick={() => showExample(getDefaultExample(command.value))}>
            {text.seeExample}
          </Button>
          {hasData(dataset.value) && (
            <Button variant="link" onClick={clearDataset}>
              {text.clear}
            </Button>
          )}
          {(canUndo.value || canRedo.value) && (
            <div class="history">
              <IconButton icon="undo" label={text.undo} disabled={!canUndo.value} onClick={undo} />
              <IconButton icon="redo" label={text.redo} disabled={!canRedo.value} onClick={redo} />
            </div>
          )}
        </div>
      </header>
      {example && <ExampleList selected={example} />}
      <RadioGroup
        variant="tabs"
        legend={text.inputMode}
        choices={INPUT_MODES.map((name) => [name, text.inputModes[name]])}
        value={inputMode}
        onChange={selectInputMode}
      />
      {"grid" in content && (
        <GridInput grid={content.grid} analysis={analysis} response={response} />
      )}
      {content.kind === "text" && (
        <TextInput text={content.text} isInvalid={Boolean(response?.error?.line)} />
      )}
      {content.kind === "file" && <FileInput files={content.files} />}
      <PreviousDatasetActions />
      {settingsError.value !== null && (
        <p class="notice" role="alert">
          {settingsError.value}
          <IconButton
            icon="cross"
            label={text.close}
            onClick={() => (settingsError.value = null)}
          />
        </p>
      )}
    </section>
  );
}
