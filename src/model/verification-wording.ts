// The packages that a change affects, in a sentence.
import type { Verification } from "./events.js";
import { count, listSome } from "./wording.js";

const LISTED_PACKAGES = 20;

export function describeVerification({ scope, affected, checked, escalations }: Verification): string {
  if (affected.length === 0 && checked.length === 0) return "No package is affected.";
  const names = listSome(affected, LISTED_PACKAGES) || "none";
  const sentence = `Packages affected: ${names}.`;
  if (checked.length === affected.length) return sentence;
  const widened = escalations.length > 0 ? `, widened to the workspace since ${escalations.join(" and ")}` : "";
  return `${sentence} The scope is ${scope}${widened}: ${count(checked.length, "package")}.`;
}
