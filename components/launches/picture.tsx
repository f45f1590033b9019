import clsx from "clsx";
import type { ReactNode } from "react";
import { TextLink } from "@/components/ui/text-link";
import { plural } from "@/lib/model/base/text";
import { type LaunchPicture, linkToEntry } from "@/lib/model/views/references";

const ARROW = 6;
/** How far an arrow's curve reaches on either side of its bend. */
const CURVE = 24;

export function Picture({ picture, focusId }: { picture: LaunchPicture; focusId?: string }): ReactNode {
  const { entry, width, height, nodes, edges, omitted } = picture;
  return (
    <figure aria-label={`The agents under ${entry}`} className="panel overflow-x-auto p-4">
      <div className="relative" style={{ width, height }}>
        <svg aria-hidden="true" width={width} height={height} className="absolute inset-0">
          {edges.map(({ from, to, start, end, bendX }) => (
            <g key={`${from} ${to}`} className={to === focusId || from === focusId ? "text-accent" : "text-muted"}>
              <path
                d={`M${start.x} ${start.y}H${bendX - CURVE}C${bendX} ${start.y} ${bendX} ${end.y} ${bendX + CURVE} ${end.y}H${end.x - ARROW}`}
                className="fill-none stroke-current"
              />
              <path d={`M${end.x} ${end.y}l${-ARROW} ${-ARROW / 2}v${ARROW}z`} className="fill-current" />
            </g>
          ))}
        </svg>
        {nodes.map(({ agentId, label, x, y, ...size }) => (
          <TextLink
            key={agentId}
            href={agentId === null ? linkToEntry(entry) : `/agents/${agentId}`}
            aria-current={agentId === focusId ? "page" : undefined}
            style={{ left: x, top: y, ...size }}
            className={clsx(
              "absolute flex items-center justify-center border font-mono text-xs whitespace-nowrap decoration-transparent",
              agentId === null ? "rounded-full border-ink font-semibold" : "rounded-md",
              agentId === focusId ? "border-accent bg-accent-soft" : "bg-sunken",
            )}
          >
            {label}
          </TextLink>
        ))}
      </div>
      {omitted > 0 && (
        <figcaption className="mt-3 text-xs text-muted">
          Left out to keep it readable: {plural(omitted, "more agent")}.
        </figcaption>
      )}
    </figure>
  );
}
