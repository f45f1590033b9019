import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ProjectsScreen } from "@/components/projects/projects-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { projectsView } from "@/lib/audit/views/projects";
import { openProjectAction } from "../actions/projects";

export const metadata: Metadata = { title: "Other projects" };

export default function ProjectsPage(): ReactNode {
  return <ProjectsScreen view={projectsView(servedWorkspace())} open={openProjectAction} />;
}
