import type { JSX } from "preact";
import type { DataCommand } from "../../protocol";
import { strings } from "../../text/language";
import { RadioGroup } from "../controls";

interface Props<Value> {
  legend: string;
  commands: readonly Value[];
  value: Value;
  onChange: (command: Value) => void;
}

export function CommandSelector<Value extends DataCommand>({
  commands,
  ...props
}: Props<Value>): JSX.Element {
  const renderCard = (command: DataCommand): JSX.Element => {
    const { name, hint, method } = strings.value.commands[command];
    return (
      <>
        <strong>{name}</strong> <small>{hint}</small> {method && <em>{method}</em>}
      </>
    );
  };
  return (
    <div class="panel">
      <RadioGroup
        {...props}
        variant="cards"
        choices={commands.map((name) => [name, renderCard(name)])}
      />
    </div>
  );
}
