// The expected share of each category, in an input each: a list would clash with decimal commas.
import type { JSX } from "preact";
import { getText } from "../../settings";
import { MAX_GRID_COLUMNS } from "../../state/grid";
import { PREVALENCE_DELIMITER } from "../../state/plan";
import { strings } from "../../text/language";
import { Button, IconButton, PRIVATE_INPUT } from "../controls";
import { FieldHelp, type FieldProps, getControlAttributes } from "./fieldFrame";

export function PrevalenceField(props: FieldProps): JSX.Element {
  const { option, values, onChange } = props;
  const text = strings.value;
  const { id, ...description } = getControlAttributes(props);
  const shares = getText(values, option.name).split(PREVALENCE_DELIMITER);
  const setShares = (next: string[]): void =>
    onChange({ [option.name]: next.join(PREVALENCE_DELIMITER) });
  return (
    <fieldset class="field wide" {...description}>
      <legend>{option.label}</legend>
      <div class="shares">
        {shares.map((share, index) => (
          <input
            {...PRIVATE_INPUT}
            key={index}
            id={index === 0 ? id : undefined}
            inputMode="decimal"
            aria-label={text.category(index + 1)}
            value={share}
            onInput={({ currentTarget }) => setShares(shares.with(index, currentTarget.value))}
          />
        ))}
      </div>
      <FieldHelp {...props} />
      <div class="actions">
        {shares.length < MAX_GRID_COLUMNS && (
          <Button variant="link" icon="plus" onClick={() => setShares([...shares, ""])}>
            {text.addCategory}
          </Button>
        )}
        <IconButton
          icon="minus"
          label={text.remove(text.category(shares.length))}
          disabled={shares.length <= 2}
          onClick={() => setShares(shares.slice(0, -1))}
        />
      </div>
    </fieldset>
  );
}
