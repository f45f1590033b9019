"use client";

import type { ComponentProps, ReactNode } from "react";
import type { Result } from "@/lib/model/base/result";
import { Button } from "./button";
import { useAction } from "./use-action";

type ActionButtonProps = Omit<ComponentProps<typeof Button>, "onClick"> & { action(): Promise<Result<unknown>> };

/** Runs a server action, and says beside itself why that failed. */
export function ActionButton({ action, ...props }: ActionButtonProps): ReactNode {
  const { run, isBusy, error } = useAction();
  return (
    <span className="inline-flex flex-wrap items-center gap-x-3 gap-y-1">
      <Button aria-busy={isBusy} onClick={() => run(action)} {...props} />
      {error && (
        <span role="alert" className="max-w-xl text-[13px] text-red">
          {error}
        </span>
      )}
    </span>
  );
}
