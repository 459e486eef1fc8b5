import { escapeHtml } from "./escape-html.ts";

/** A page up to its body. `policy` is its Content Security Policy. */
export function pageHead(title: string, style: string, policy: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<style>${style}</style>
</head>`;
}
