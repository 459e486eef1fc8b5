import { DARK_COLOURS } from "../charts/theme.ts";

/** Charts are drawn once, for paper. On a dark page each of their colours is swapped where it stands. */
const DARK_CHARTS = Object.entries(DARK_COLOURS)
  .map(([light, dark]) => `svg [fill="${light}"] { fill: ${dark} } svg [stroke="${light}"] { stroke: ${dark} }`)
  .join("\n  ");

/** A shadow at the edge beyond which a table goes on. A cover that scrolls with the table hides it at the table's end. */
function cue(edge: string, inwards: string): string {
  const cover = `linear-gradient(to ${inwards}, var(--paper) 60%, transparent) ${edge} / 40px 100% no-repeat local`;
  return `${cover}, linear-gradient(to ${inwards}, var(--quiet), transparent) ${edge} / 14px 100% no-repeat scroll`;
}

/** For what `blockHtml` gives. A page that uses it sets --paper, --quiet, --rule and --tint. */
const BLOCK_STYLE = `
.scroll { overflow-x: auto; background: ${cue("left", "right")}, ${cue("right", "left")} }
table { width: 100%; margin-top: 8px; border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums }
th, td { padding: 6px 8px; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top }
th { border-bottom-color: var(--quiet); vertical-align: bottom; line-height: 1.3 }
.prose { min-width: 13em }
.number { text-align: right }
td.number { white-space: nowrap }
td.number small { display: block; font-size: .75rem; line-height: 1.2 }
.featured { background: var(--tint); font-weight: 650 }
small { font-size: .8rem; font-weight: 400 }
details { margin: 16px 0 }
summary { cursor: pointer; font-weight: 650 }
pre, .story { margin: 8px 0; padding: 12px 16px; border-radius: 6px; background: var(--tint); font-size: .85rem }
pre { white-space: pre-wrap }
.story { max-height: 70vh; overflow-y: auto; list-style: none }
.story li { margin: 2px 0 }
.story .stage { margin-top: 12px; font-size: 1rem; font-weight: 700 }
.story .tick { margin-top: 8px; font-weight: 650 }
.story .event { padding-left: 16px }
.story small { display: block }
`;

export const PAGE_STYLE = `
:root { color-scheme: light; --paper: #fff; --ink: #1c2530; --quiet: #5a6675; --rule: #e1e5ea; --tint: #f3f6f9; --accent: #0072b2; --warn: #fff3d6 }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --paper: #14181d; --ink: #e6eaef; --quiet: #a0abb8; --rule: #303842; --tint: #1d242c; --accent: #3d9bdc; --warn: #453511 }
  ${DARK_CHARTS}
}
* { box-sizing: border-box }
body { margin: 0; background: var(--paper); color: var(--ink); font: 16px/1.5 system-ui, -apple-system, "Segoe UI", Arial, sans-serif; overflow-wrap: break-word }
main { max-width: 780px; margin: 0 auto; padding: 40px 20px 64px }
h1 { margin: 0 0 8px; font-size: 1.9rem; line-height: 1.2 }
h2 { margin: 48px 0 12px; padding-top: 16px; border-top: 1px solid var(--rule); font-size: 1.3rem }
h3 { margin: 24px 0 4px; font-size: 1rem }
header p, small, .note { color: var(--quiet) }
.brand { margin: 0 0 4px; color: var(--accent); font-size: .75rem; font-weight: 700; letter-spacing: .08em; text-transform: uppercase }
.note { margin: 8px 0; font-size: .85rem }
.caution { padding: 12px 16px; border-radius: 6px; background: var(--warn); font-weight: 600 }
.notice { margin: 8px 0; padding: 6px 16px; border-radius: 6px; background: var(--warn) }
.answer { margin-top: 20px; padding: 12px 20px; border-left: 4px solid var(--accent); border-radius: 0 6px 6px 0; background: var(--tint) }
.answer:empty { display: none }
.answer p { margin: 8px 0 }
.answer p:first-of-type { font-size: 1.25rem; font-weight: 650; line-height: 1.35 }
li { margin: 4px 0 }
figure { margin: 20px -12px }
figure svg { display: block; max-width: 100%; height: auto }
figure svg + svg { display: none }
${BLOCK_STYLE}
#tooltip { position: fixed; max-width: min(340px, 90vw); padding: 6px 10px; border-radius: 6px; background: var(--ink); color: var(--paper); font-size: .8rem; white-space: pre-line; pointer-events: none }
@media screen and (max-width: 540px) {
  figure svg { display: none }
  figure svg + svg { display: block }
  table { font-size: .8rem }
  th, td { padding: 6px 5px }
  main { padding: 24px 14px 48px }
  h1 { font-size: 1.5rem }
  .answer { padding: 8px 14px }
  .answer p:first-of-type { font-size: 1.1rem }
}
@media print {
  body { font-size: 11pt }
  main { max-width: none; padding: 0 12px }
  figure, tr, .answer { break-inside: avoid }
  h2, h3, summary { break-after: avoid }
  .sheet { break-after: page; font-size: 9.5pt }
  .sheet h1 { font-size: 18pt }
  .sheet td, .sheet th { padding-block: 2px }
  .sheet figure { margin: 6px 0 }
  .sheet figure svg { width: auto; max-height: 62mm }
  .scroll { overflow: visible; background: none }
  .story { max-height: none }
  #tooltip { display: none }
}
`;
