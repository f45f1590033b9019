"use client";

import clsx from "clsx";
import { RefreshCw } from "lucide-react";
import Link from "next/link";
import { usePathname, useRouter } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useTransition } from "react";
import { createKeyListener } from "@/components/keys/dispatch";
import { KeyHelp } from "@/components/keys/key-help";
import { SCREENS } from "@/components/keys/keymap";
import { useKeys } from "@/components/keys/use-keys";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/ui/use-action";
import type { Result } from "@/lib/model/base/result";
import type { ShellView } from "@/lib/model/views/shell";

const PROGRESS_POLL_MS = 1_000;

export function Header({ view, rescan }: { view: ShellView; rescan(): Promise<Result> }): ReactNode {
  const router = useRouter();
  const pathname = usePathname();
  const [isNavigating, startNavigation] = useTransition();
  const { run, isBusy, error } = useAction();
  const go = (href: string): void => startNavigation(() => router.push(href));
  const goFromKey = useEffectEvent(go);
  const rescanOnFocus = useEffectEvent(() => run(rescan));

  useKeys({ search: () => go("/agents#search") });
  useLayoutEffect(() => {
    const done = new AbortController();
    window.addEventListener(
      "keydown",
      createKeyListener((href) => goFromKey(href)),
      done,
    );
    window.addEventListener("focus", () => rescanOnFocus(), done);
    // Back and Forward would show a page as it was, with answers that have since moved on.
    window.addEventListener("popstate", () => setTimeout(() => router.refresh()), done);
    document.documentElement.dataset.keys = "ready";
    return () => done.abort();
  }, [router]);
  useEffect(() => {
    if (view.usagePercent === null) return;
    const timer = setInterval(() => router.refresh(), PROGRESS_POLL_MS);
    return () => clearInterval(timer);
  }, [view.usagePercent, router]);

  const counts: Record<string, number> = { "/review": view.toReview, "/decide": view.toDecide };
  return (
    <header className="relative top-0 z-30 flex shrink-0 flex-wrap items-center border-b bg-surface px-6 md:sticky">
      <span className="mr-auto flex h-12 items-center gap-2 font-semibold tracking-tight md:mr-6">
        Agent Stocktake
        {view.isDemo && <Badge tone="accent">Demo</Badge>}
      </span>
      <nav aria-label="Screens" className="order-last -ml-2.5 flex w-full flex-wrap xl:order-none xl:mr-3 xl:w-auto">
        {SCREENS.map(({ href, label }) => {
          const isCurrent = href === "/" ? pathname === href : pathname.startsWith(href);
          return (
            <Link
              key={href}
              href={href}
              prefetch={false}
              onNavigate={(event) => {
                event.preventDefault();
                go(href);
              }}
              aria-current={isCurrent ? "page" : undefined}
              className={clsx(
                "flex h-10 items-center gap-1.5 border-b-2 px-2.5 text-[13px] font-medium -outline-offset-4 xl:h-12",
                isCurrent ? "border-ink" : "border-transparent text-muted hover:text-ink",
              )}
            >
              {label}
              {Boolean(counts[href]) && (
                <span className="rounded-full bg-sunken px-1.5 text-xs tabular-nums">{counts[href]}</span>
              )}
            </Link>
          );
        })}
      </nav>
      <div className="flex min-w-0 items-center text-xs text-muted max-md:order-1 max-md:w-full md:flex-1 md:basis-0 md:justify-end">
        <span title={view.folder} className="truncate font-mono">
          {view.folder}
        </span>
        <span role="status" className={clsx("mr-2 ml-3 shrink-0", error && "text-red")} title={error ?? undefined}>
          {error ? (
            "Rescan failed"
          ) : view.usagePercent === null ? (
            <>
              Scanned <Time at={view.scannedAt} format="time" />
            </>
          ) : (
            `Reading usage, ${view.usagePercent}%`
          )}
        </span>
      </div>
      <div className="-mr-3 flex">
        <Button look="quiet" onClick={() => run(rescan)}>
          <RefreshCw size={13} className={clsx(isBusy && "motion-safe:animate-spin")} />
          Rescan
        </Button>
        <span className="max-sm:hidden">
          <KeyHelp />
        </span>
      </div>
      {isNavigating && (
        <div
          role="progressbar"
          aria-label="Loading"
          className="absolute inset-x-0 -bottom-px h-0.5 bg-accent motion-safe:animate-pulse"
        />
      )}
    </header>
  );
}
