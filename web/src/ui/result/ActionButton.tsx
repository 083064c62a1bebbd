// A small button that briefly shows whether its action succeeded.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon, type IconName } from "../Icon";

const NOTICE_MS = 2500;

interface Props {
  icon: IconName;
  label: string;
  /** The accessible name, where the label is only a format. */
  title?: string;
  action: () => Promise<void> | void;
  success?: string;
  onFailure: () => string;
}

export function ActionButton({
  icon,
  label,
  title,
  action,
  success = "",
  onFailure,
}: Props): JSX.Element {
  const [notice, setNotice] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setNotice(""), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  const runAction = async (): Promise<void> => {
    try {
      await action();
      setNotice(success);
    } catch {
      setNotice(onFailure());
    }
  };
  return (
    <>
      <span class="tool-notice" aria-live="polite">
        {notice}
      </span>
      <button
        type="button"
        class="tool"
        aria-label={title}
        title={title}
        onClick={() => void runAction()}
      >
        <Icon name={icon} />
        {label}
      </button>
    </>
  );
}
