import { unstable_rethrow } from "next/navigation";
import { useRef, useState, useTransition } from "react";
import type { Result } from "@/lib/model/base/result";

/** Turns a server that has gone away into a result like any other. */
export async function reach<Value>(call: () => Promise<Result<Value>>): Promise<Result<Value>> {
  try {
    return await call();
  } catch (error) {
    // A redirect arrives as an error too.
    unstable_rethrow(error);
    const message = "The server did not answer. If it was restarted, open the new link from the terminal.";
    return { ok: false, code: "unreachable", message };
  }
}

interface ActionState {
  /** Does nothing while an earlier call is on its way, so that a double press acts once. */
  run<Value>(call: () => Promise<Result<Value>>, then?: (value: Value) => void): void;
  isBusy: boolean;
  error: string | null;
}

export function useAction(): ActionState {
  const [isBusy, startTransition] = useTransition();
  const [error, setError] = useState<string | null>(null);
  const isCalling = useRef(false);

  const run: ActionState["run"] = (call, then) => {
    if (isCalling.current || isBusy) return;
    isCalling.current = true;
    // An earlier "nothing was written" must not stand while this call writes.
    setError(null);
    startTransition(async () => {
      try {
        const result = await reach(call);
        setError(result.ok ? null : result.message);
        if (result.ok) then?.(result.value);
      } finally {
        isCalling.current = false;
      }
    });
  };
  return { run, isBusy, error };
}
