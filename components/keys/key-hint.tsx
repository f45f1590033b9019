import type { ReactNode } from "react";
import { KEYMAP, type KeyAction } from "./keymap";

const NAMES: Record<string, string> = { "Mod+Enter": "Ctrl ↵", Escape: "Esc", Enter: "↵" };

export function Key({ children }: { children: string }): ReactNode {
  return (
    <kbd className="inline-flex h-[18px] min-w-[18px] shrink-0 items-center justify-center rounded border border-current/25 px-1 font-mono text-[11px] leading-none font-normal">
      {NAMES[children] ?? children}
    </kbd>
  );
}

/** For the eye alone: a control tells assistive technology its key through `shortcutOf`. */
export function KeyHint({ action }: { action: KeyAction }): ReactNode {
  return (
    <span aria-hidden className="inline-flex">
      <Key>{KEYMAP[action].keys[0]}</Key>
    </span>
  );
}

export function shortcutOf(action: KeyAction): string {
  return KEYMAP[action].keys[0].replace("Mod+Enter", "Control+Enter Meta+Enter");
}
