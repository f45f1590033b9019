import clsx from "clsx";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Never prefetched: every page is drawn from the database at the moment that it is asked for. */
export function TextLink({ className, ...props }: ComponentProps<typeof Link>): ReactNode {
  return <Link prefetch={false} className={clsx("link", className)} {...props} />;
}

export function AgentLink({
  id,
  children,
  className,
}: {
  id: string | null;
  children: ReactNode;
  className?: string;
}): ReactNode {
  if (id === null) return <span className={className}>{children}</span>;
  return (
    <TextLink href={`/agents/${id}`} className={className}>
      {children}
    </TextLink>
  );
}
