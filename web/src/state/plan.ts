// The assumptions of a planned study, and the request built from them.
import { computed, signal } from "@preact/signals";
import type { Analysis, JobRequest, Options } from "../protocol";
import { language } from "../text/language";
import { isFilled } from "./grid";

/** The user gives one of these options, and the library computes the other. */
export const PLAN_INPUTS = ["width", "subjects"] as const;
export const PREVALENCE_DELIMITER = ";";

export const planAnalysis = signal<Analysis>("kappa");
export const planInput = signal<(typeof PLAN_INPUTS)[number]>("width");
const overrides = signal<Record<Analysis, Options>>({ kappa: {}, icc: {}, compare: {} });

/** A plausible study, so that the form opens with a result. */
function getDefaultOptions(analysis: Analysis): Options {
  const formatNumber = (value: number): string => value.toLocaleString(language.value);
  if (analysis === "compare") return { width: formatNumber(0.5), subjects: "100" };
  const shared = { width: formatNumber(0.2), subjects: "100", raters: "2" };
  if (analysis === "icc") return { ...shared, expect: formatNumber(0.8) };
  return {
    ...shared,
    expect: formatNumber(0.7),
    prevalence: [0.5, 0.5].map(formatNumber).join(PREVALENCE_DELIMITER),
  };
}

export const planOptions = computed<Options>(() => ({
  ...getDefaultOptions(planAnalysis.value),
  ...overrides.value[planAnalysis.value],
}));

export function changePlanOptions(changes: Options): void {
  const analysis = planAnalysis.value;
  overrides.value = {
    ...overrides.value,
    [analysis]: { ...overrides.value[analysis], ...changes },
  };
}

/** Null while a required field is empty. */
export function buildPlanRequest(): JobRequest | null {
  const { width, subjects, ...others } = planOptions.value;
  const given = planInput.value === "width" ? width : subjects;
  const shares =
    typeof others.prevalence === "string" ? others.prevalence.split(PREVALENCE_DELIMITER) : [];
  const hasExpected = planAnalysis.value === "compare" || Boolean(others.expect);
  if (!given || !hasExpected || !shares.every(isFilled)) return null;
  return {
    command: `plan ${planAnalysis.value}`,
    settings: [{ variable: null, options: { ...others, [planInput.value]: given } }],
    input: { kind: "none" },
  };
}
