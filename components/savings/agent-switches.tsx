"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useKeys } from "@/components/keys/use-keys";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/page";
import type { AgentSwitches } from "@/lib/model/views/savings";
import { linkToSavings } from "./href";

export function SwitchesSection({ switches: { links, whyNone } }: { switches: AgentSwitches }): ReactNode {
  const router = useRouter();
  const [first] = links;
  useKeys({ openSwitch: first && (() => router.push(linkToSavings(first.id))) });
  if (!first && !whyNone) return null;
  return (
    <Section title="Switches">
      <div className="flex flex-wrap gap-2">
        {links.map((link) => (
          <ButtonLink key={link.id} href={linkToSavings(link.id)} hint={link === first ? "openSwitch" : undefined}>
            {link.label}
          </ButtonLink>
        ))}
        {whyNone && <p className="text-muted">{whyNone}</p>}
      </div>
    </Section>
  );
}
