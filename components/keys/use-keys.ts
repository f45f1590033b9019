import { useLayoutEffect, useRef } from "react";
import { addKeyHandlers, type KeyHandlers } from "./dispatch";

/** Layout effects, so that the next key of a quick typist already meets the new handlers. */
export function useKeys(handlers: KeyHandlers): void {
  const latest = useRef(handlers);
  useLayoutEffect(() => {
    latest.current = handlers;
  });
  useLayoutEffect(() => addKeyHandlers(latest), []);
}
