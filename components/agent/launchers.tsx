import type { ReactNode } from "react";
import { Picture } from "@/components/launches/picture";
import { ReachLine } from "@/components/launches/reach-line";
import { ReferenceList } from "@/components/source/reference-list";
import { Section } from "@/components/ui/page";
import type { AgentView } from "@/lib/model/views/agent";

export function Launchers({ view: { agent, reach, namedBy, search, picture } }: { view: AgentView }): ReactNode {
  return (
    <div id="launchers" className="scroll-mt-20">
      <Section title={reach.wording.incoming}>
        <div className="space-y-3">
          <ReachLine reach={reach} agentId={agent.id} />
          <ReferenceList references={namedBy} search={search} />
          {picture && <Picture picture={picture} focusId={agent.id} />}
        </div>
      </Section>
    </div>
  );
}
