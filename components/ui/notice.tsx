import clsx from "clsx";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";

interface NoticeProps {
  tone: Tone;
  title?: ReactNode;
  children?: ReactNode;
  action?: ReactNode;
  role?: "alert" | "status";
}

export function Notice({ tone, title, children, action, role }: NoticeProps): ReactNode {
  return (
    <div role={role} className={clsx("flex items-center gap-4 rounded-md px-3 py-2 text-[13px]", TONES[tone])}>
      <div className="min-w-0 flex-1">
        {title && <strong className="mr-1.5 font-semibold">{title}</strong>}
        <span className="whitespace-pre-line text-ink">{children}</span>
      </div>
      {action}
    </div>
  );
}

export function ErrorNotice({ message }: { message: string | null }): ReactNode {
  return message ? (
    <Notice tone="red" role="alert">
      {message}
    </Notice>
  ) : null;
}
