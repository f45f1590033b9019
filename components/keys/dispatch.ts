import type { RefObject } from "react";
import { KEYMAP, type KeyAction, SCREENS } from "./keymap";

/** A handler gets the key, since one action can have several. Leave one out, or false, to switch it off. */
export type KeyHandlers = Partial<Record<KeyAction, ((key: string) => void) | false | null>>;

/** The newest comes first, so a screen's keys win over the shell's. */
const listeners: RefObject<KeyHandlers>[] = [];

export function addKeyHandlers(handlers: RefObject<KeyHandlers>): () => void {
  listeners.unshift(handlers);
  return () => void listeners.splice(listeners.indexOf(handlers), 1);
}

const SINGLE_KEYS_OFF = "stocktake.single-keys-off";

export function singleKeysAreOn(): boolean {
  return localStorage.getItem(SINGLE_KEYS_OFF) === null;
}

export function setSingleKeys(isOn: boolean): void {
  if (isOn) localStorage.removeItem(SINGLE_KEYS_OFF);
  else localStorage.setItem(SINGLE_KEYS_OFF, "1");
}

const FIELDS = "textarea, select, [contenteditable=true], input:not([type=checkbox], [type=radio])";
const GO_WAIT_MS = 2_000;

/** The one key listener of the whole app. */
export function createKeyListener(navigate: (href: string) => void): (event: KeyboardEvent) => void {
  let goPressedAt = Number.NEGATIVE_INFINITY;

  return (event) => {
    const key = readKey(event);
    if (key === null) return;
    const isGoing = event.timeStamp - goPressedAt < GO_WAIT_MS;
    goPressedAt = !isGoing && KEYMAP.go.keys.some((each) => each === key) ? event.timeStamp : Number.NEGATIVE_INFINITY;
    if (isGoing) {
      const screen = SCREENS.find(({ letter }) => letter === key);
      if (screen) navigate(screen.href);
      return;
    }
    const handler = handlerFor(key);
    if (!handler) return;
    event.preventDefault();
    handler(key);
  };
}

/** Null for a press that is not meant as a shortcut. */
function readKey(event: KeyboardEvent): string | null {
  const target = event.target instanceof HTMLElement ? event.target : null;
  if (
    event.repeat ||
    event.isComposing ||
    event.defaultPrevented ||
    document.querySelector("[role=dialog], [role=menu], main [inert]")
  )
    return null;
  if ((event.ctrlKey || event.metaKey) && event.key === "Enter") return "Mod+Enter";
  // Many layouts type a bracket with AltGr or Option, so Alt alone does not rule a key out.
  if (event.metaKey || (event.ctrlKey && !event.altKey) || event.key === "Shift") return null;
  if (target?.closest(FIELDS)) {
    if (event.key === "Escape") target.blur();
    return null;
  }
  if (event.key === "Enter" && target?.closest("a, button, summary")) return null;
  return singleKeysAreOn() && !(event.altKey && /^\w$/.test(event.key)) ? event.key : null;
}

function handlerFor(key: string): ((key: string) => void) | null {
  for (const { current } of listeners) {
    for (const [action, handler] of Object.entries(current)) {
      if (handler && KEYMAP[action as KeyAction].keys.some((each) => each === key)) return handler;
    }
  }
  return null;
}
