import clsx from "clsx";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { KeyHint, shortcutOf } from "@/components/keys/key-hint";
import type { KeyAction } from "@/components/keys/keymap";

const LOOKS = {
  primary: "border-accent bg-accent text-on-accent hover:brightness-110",
  plain: "border-edge bg-surface hover:bg-sunken",
  quiet: "border-transparent text-muted hover:bg-sunken hover:text-ink",
} as const;

interface Looks {
  look?: keyof typeof LOOKS;
  /** The key that does the same. */
  hint?: KeyAction;
}

function joinClasses(look: keyof typeof LOOKS, className: string | undefined): string {
  return clsx(
    "inline-flex h-8 shrink-0 items-center justify-center gap-2 rounded-md border px-3 text-[13px] font-medium whitespace-nowrap disabled:opacity-50",
    LOOKS[look],
    className,
  );
}

export function Button({
  look = "plain",
  hint,
  className,
  children,
  ...props
}: Looks & ComponentProps<"button">): ReactNode {
  return (
    <button
      type="button"
      aria-keyshortcuts={hint && shortcutOf(hint)}
      className={joinClasses(look, className)}
      {...props}
    >
      {children}
      {hint && <KeyHint action={hint} />}
    </button>
  );
}

export function ButtonLink({
  look = "plain",
  hint,
  className,
  children,
  ...props
}: Looks & ComponentProps<typeof Link>): ReactNode {
  return (
    <Link
      prefetch={false}
      aria-keyshortcuts={hint && shortcutOf(hint)}
      className={joinClasses(look, className)}
      {...props}
    >
      {children}
      {hint && <KeyHint action={hint} />}
    </Link>
  );
}
