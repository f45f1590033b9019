import { Markup } from "./markup";

/** The dashboard's colours, with the system's fonts. Paper is always light. */
export const STYLE = new Markup(`
:root { color-scheme: light; --page: #faf9f7; --surface: #fff; --line: #e6e2db; --edge: #b5aea2; --ink: #1f1c18;
  --muted: #655f56; --accent: #3653c9; --keep: #1b6e3f; --edit: #835400; --remove: #b0271b; }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --page: #161513; --surface: #1d1b19; --line: #312e2a; --edge: #6b665c; --ink: #ece9e3;
    --muted: #aaa398; --accent: #9bafff; --keep: #7ccf9b; --edit: #e8bb62; --remove: #f79a8e; }
}
body { margin: 0; background: var(--page); color: var(--ink); font: 14px/1.55 system-ui, sans-serif; }
main { max-width: 960px; margin: 0 auto; padding: 48px 24px; overflow-wrap: anywhere; }
h1 { margin: 4px 0 8px; font-size: 28px; line-height: 1.25; letter-spacing: -0.02em; }
h2 { margin: 40px 0 10px; font-size: 17px; break-after: avoid; }
h3 { margin: 16px 0 0; font-size: 14px; break-after: avoid; }
h2 + p, thead { break-after: avoid; break-inside: avoid; }
p, ul { margin: 8px 0; }
ul { padding-left: 20px; }
small, thead, footer, .muted { color: var(--muted); }
small { display: block; font-size: 12.5px; font-weight: 400; }
footer { margin-top: 40px; font-size: 12.5px; }
figure, pre, .alert { margin: 12px 0; padding: 14px 18px; border: 1px solid var(--line); border-radius: 8px;
  background: var(--surface); break-inside: avoid; }
pre { font: 12.5px/1.5 ui-monospace, monospace; white-space: pre-wrap; user-select: all; }
.alert { border-color: var(--remove); }
.bar { display: grid; grid-template-columns: 3.5em 1fr 13em; gap: 12px; align-items: center; }
.bar svg { width: 100%; height: 14px; fill: var(--accent); }
.bar.before svg { fill: var(--edge); }
.bar :last-child { text-align: right; font-variant-numeric: tabular-nums; }
figcaption { margin-top: 6px; color: var(--muted); font-size: 12.5px; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 8px 14px 8px 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; font-weight: 400; }
thead th { font-size: 12.5px; }
tbody th { overflow-wrap: break-word; max-width: 26em; }
tbody th, .keep, .edit, .remove { font-weight: 600; }
tr { break-inside: avoid; }
.keep { color: var(--keep); } .edit { color: var(--edit); } .remove { color: var(--remove); }
@media screen and (max-width: 640px) {
  thead { display: none; }
  tr { display: block; padding: 8px 0; border-bottom: 1px solid var(--line); }
  th, td { display: block; padding: 2px 0; border: 0; }
  .bar { grid-template-columns: 3.5em 1fr 7em; }
}
@page { margin: 16mm; }
@media print { body { background: none; font-size: 12px; } main { padding: 0; } h2 { margin-top: 24px; } }
`);
