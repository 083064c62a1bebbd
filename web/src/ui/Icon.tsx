import type { JSX } from "preact";

const PATHS = {
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  up: "m6 14 6-6 6 6",
  down: "m6 10 6 6 6-6",
  cross: "m7 7 10 10M17 7 7 17",
  check: "m5 12.5 4.5 4.5L19 7.5",
  swap: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  save: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  open: "M12 16V5M7 9l5-5 5 5M5 20h14",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  file: "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h6",
  undo: "M9 6 4 11l5 5M4 11h11a4 4 0 0 1 0 8h-2",
  redo: "m15 6 5 5-5 5M20 11H9a4 4 0 0 0 0 8h2",
  left: "m14 6-6 6 6 6",
  right: "m10 6 6 6-6 6",
  alert: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 8v5M12 16v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
