import { escapeHtml, pageHead } from "../render/html.ts";
import { PAGE_STYLE } from "../render/page-style.ts";
import {
  type Checked,
  footnotes,
  headline,
  type Row,
  remarksOf,
  rowsOf,
  VERDICT_WORDS,
  verdictOf,
} from "./findings.ts";

const MOST_ROWS = 25;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'";

const STYLE = `${PAGE_STYLE}
:root { --pass: #007a58; --fail: #c04a00; --undecided: #8a6500 }
a { color: var(--accent) }
h2 { margin: 32px 0 0; font-size: 1.15rem }
h2 + .note { margin-top: 2px }
td:first-child { width: 8.5em }
td small { display: block }
.verdict { display: inline-block; padding: 1px 8px; border-radius: 4px; background: var(--quiet); color: var(--paper); font-size: .75rem; font-weight: 700; white-space: nowrap }
.verdict.pass, .verdict.fail, .verdict.undecided { color: #fff }
.verdict.pass { background: var(--pass) } .answer.pass { border-color: var(--pass) }
.verdict.fail { background: var(--fail) } .answer.fail { border-color: var(--fail) }
.verdict.undecided { background: var(--undecided) } .answer.undecided { border-color: var(--undecided) }
table { table-layout: fixed }
tr:last-child td { border-bottom: 0 }
footer { margin-top: 32px; border-top: 1px solid var(--rule) }
@media screen and (max-width: 540px) {
  tr { display: block; padding: 8px 0; border-bottom: 1px solid var(--rule) }
  tr:last-child { border-bottom: 0 }
  td { display: block; padding: 1px 0; border: 0 }
}
`;

function badge(verdict: keyof typeof VERDICT_WORDS): string {
  return `<span class="verdict ${verdict}">${VERDICT_WORDS[verdict]}</span>`;
}

function notes(texts: readonly string[]): string {
  return texts.map((text) => `<p class="note">${escapeHtml(text)}</p>`).join("\n");
}

function rowHtml({ verdict, claim, where, finding }: Row): string {
  const at = where && `<small>${escapeHtml(where)}</small>`;
  return `<tr><td>${badge(verdict)}</td><td>${escapeHtml(claim)}${at}</td><td>${escapeHtml(finding)}</td></tr>`;
}

function sectionHtml(checked: Checked): string {
  const { name, file, page } = checked;
  const rows = rowsOf(checked, MOST_ROWS).map(rowHtml);
  return [
    `<section><h2>${page ? `<a href="${escapeHtml(page)}">${escapeHtml(name)}</a>` : escapeHtml(name)}</h2>`,
    notes([file]),
    rows.length > 0 ? `<table>\n${rows.join("\n")}\n</table>` : `<p>${badge("none")}</p>`,
    `${notes(remarksOf(checked))}</section>`,
  ].join("\n");
}

function pageHtml(title: string, verdict: keyof typeof VERDICT_WORDS, answer: readonly string[], rest: string): string {
  return `${pageHead(`Balance check: ${title}`, STYLE, POLICY)}
<body>
<main>
<header><p class="brand">Lethality</p><h1>Balance check</h1></header>
<div class="answer ${verdict}">${answer.map((sentence) => `<p>${escapeHtml(sentence)}</p>`).join("")}</div>
${rest}
</main>
</body>
</html>
`;
}

/** One page over all the scenarios, each linked to its own report. It has no script, and loads nothing. */
export function indexPage(worstFirst: readonly Checked[]): string {
  const verdict = verdictOf(worstFirst.flatMap(({ checks }) => checks)) ?? "none";
  const rest = `${worstFirst.map(sectionHtml).join("\n")}\n<footer>${notes(footnotes(worstFirst))}</footer>`;
  return pageHtml(VERDICT_WORDS[verdict], verdict, headline(worstFirst), rest);
}

export function errorPage(answer: readonly string[]): string {
  return pageHtml("ERROR", "fail", answer, "");
}
