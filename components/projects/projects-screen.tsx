import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Empty, Page } from "@/components/ui/page";
import type { ServerAction } from "@/lib/model/base/result";
import type { ProjectsView } from "@/lib/model/views/projects";
import { ProjectList } from "./project-list";

export function ProjectsScreen({ view, open }: { view: ProjectsView; open: ServerAction<string> }): ReactNode {
  return (
    <Page
      title="Other projects"
      lead="The folders that your usage records name, the latest first. Opening one shows what a session there gets, from every scope."
    >
      {view.total === 0 ? (
        <Empty
          title="The records name no other project"
          action={<ButtonLink href="/">Back to the Overview</ButtonLink>}
        >
          A project appears here once a session in it is on record.
        </Empty>
      ) : (
        <div className="max-w-3xl">
          <ProjectList rows={view.rows} open={open} />
        </div>
      )}
    </Page>
  );
}
