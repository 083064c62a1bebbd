// What is shown in place of the report.
import type { ComponentChildren, JSX } from "preact";
import type { Runner } from "../../state/runner";
import { language, strings } from "../../text/language";
import { Button } from "../controls";

interface Props {
  title: string;
  hint?: string;
  children?: ComponentChildren;
}

export function Placeholder({ title, hint, children }: Props): JSX.Element {
  return (
    <div class="placeholder">
      <div class="empty-scale" aria-hidden="true">
        <i />
        <i />
        <i />
        <i />
        <i />
      </div>
      <h2>{title}</h2>
      {hint && <p>{hint}</p>}
      {children}
    </div>
  );
}

export function Progress({ runner }: { runner: Runner }): JSX.Element {
  const { reading, computing, cancel } = strings.value;
  const fraction = runner.progress.value;
  const isReading = fraction > 0 && fraction < 1;
  return (
    <div class="placeholder">
      <h2 id="progress">{isReading ? reading : computing}</h2>
      <progress
        key={isReading}
        aria-labelledby="progress"
        {...(isReading && { value: fraction })}
      />
      <p aria-hidden="true">
        {isReading && fraction.toLocaleString(language.value, { style: "percent" })}&nbsp;
      </p>
      <Button onClick={() => runner.cancel()}>{cancel}</Button>
    </div>
  );
}
