import type { Verdict } from "../../analysis/check/verdict.ts";
import { escapeHtml } from "../render/html.ts";
import { baselineFindings, type Checked, claimFindings } from "./findings.ts";

// The elements and attributes are those of junit-10.xsd, by which Jenkins's xUnit plugin refuses a file.

interface Case {
  readonly name: string;
  readonly line?: number;
  readonly outcome: Verdict | "skipped" | "error";
  readonly message: string;
}

interface Suite {
  readonly name: string;
  readonly file?: string;
  readonly cases: readonly Case[];
  readonly warnings?: readonly string[];
}

/** Each finding is a test case. */
function casesOf(checked: Checked): Case[] {
  if (checked.checks.length === 0)
    return [{ name: "nothing to check", outcome: "skipped", message: checked.notes.join(" ") }];
  return [...claimFindings(checked), ...baselineFindings(checked)].map(({ claim, verdict, finding, check }) => ({
    name: claim,
    line: check.line,
    outcome: verdict,
    message: finding,
  }));
}

/** GitLab keeps one case of each classname and name. Namesakes get their `mark`, and if that is not enough a number. */
function toldApart<T extends { readonly name: string }>(
  items: readonly T[],
  mark: (item: T) => string | undefined,
): T[] {
  const counts = new Map<string, number>();
  for (const { name } of items) counts.set(escapeHtml(name), (counts.get(escapeHtml(name)) ?? 0) + 1);
  const taken = new Set<string>();
  return items.map((item) => {
    const isShared = counts.get(escapeHtml(item.name)) !== 1;
    const marked = isShared && mark(item) ? `${item.name} (${mark(item)})` : item.name;
    let name = marked;
    for (let n = 2; taken.has(escapeHtml(name)); n++) name = `${marked} (${n})`;
    taken.add(escapeHtml(name));
    return { ...item, name };
  });
}

function attributes(values: Readonly<Record<string, string | number | undefined>>): string {
  return Object.entries(values)
    .flatMap(([key, value]) => (value === undefined ? [] : ` ${key}="${escapeHtml(String(value))}"`))
    .join("");
}

function count(cases: readonly Case[], ...outcomes: Case["outcome"][]): number {
  return cases.filter(({ outcome }) => outcomes.includes(outcome)).length;
}

function totals(cases: readonly Case[]): Record<string, number> {
  return { tests: cases.length, failures: count(cases, "fail", "undecided"), errors: count(cases, "error") };
}

function outcomeXml({ outcome, message, line }: Case, file: string | undefined): string {
  if (outcome === "pass") return `<system-out>${escapeHtml(message)}</system-out>`;
  if (outcome === "skipped" || outcome === "error") return `<${outcome}${attributes({ message })}/>`;
  const said = outcome === "undecided" ? `undecided: ${message}` : message;
  const place = line === undefined ? file : `${file}:${line}`;
  return `<failure${attributes({ type: outcome, message: said })}>${escapeHtml(`${place}: ${said}`)}</failure>`;
}

function suiteLines({ name, file, cases, warnings }: Suite): string[] {
  return [
    `  <testsuite${attributes({ name, file, ...totals(cases), skipped: count(cases, "skipped") })}>`,
    ...toldApart(cases, ({ line }) => (line === undefined ? undefined : `line ${line}`)).map(
      (each) => `    <testcase${attributes({ classname: name, name: each.name })}>${outcomeXml(each, file)}</testcase>`,
    ),
    ...(warnings ? [`    <system-err>${warnings.map(escapeHtml).join("\n")}</system-err>`] : []),
    "  </testsuite>",
  ];
}

function documentOf(suites: readonly Suite[]): string {
  const top = attributes({ name: "lethality check", ...totals(suites.flatMap(({ cases }) => cases)) });
  const lines = toldApart(suites, ({ file }) => file).flatMap(suiteLines);
  return ['<?xml version="1.0" encoding="UTF-8"?>', `<testsuites${top}>`, ...lines, "</testsuites>", ""].join("\n");
}

/** A suite for each scenario. JUnit has no third verdict, so an undecided check is a failure of that type. */
export function junitXml(all: readonly Checked[]): string {
  return documentOf(all.map((checked) => ({ ...checked, cases: casesOf(checked) })));
}

export function errorXml(message: string): string {
  return documentOf([{ name: "lethality check", cases: [{ name: "the check runs", outcome: "error", message }] }]);
}
