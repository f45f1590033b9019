import type { ReactNode } from "react";
import { Lines } from "@/components/decide/outcome";
import { FileChange } from "@/components/source/file-change";
import { ReferenceList } from "@/components/source/reference-list";
import { LazyDiff } from "@/components/ui/lazy-diff";
import { Fact, Facts } from "@/components/ui/page";
import { plural } from "@/lib/model/base/text";
import type { FileDiff } from "@/lib/model/changes/change";
import type { SwitchPreview } from "@/lib/model/views/savings";

interface Choosing {
  onChoose(projectIds: string[]): void;
}

export function SwitchEvidence({ preview, onChoose }: Choosing & { preview: SwitchPreview }): ReactNode {
  const { facts, impact, projects, notes } = preview;
  return (
    <Facts>
      {facts.map(({ label, lines }) => (
        <Fact key={label} label={label}>
          <Lines lines={lines} />
        </Fact>
      ))}
      {impact && (
        <Fact label="Impact">
          <ReferenceList references={impact.references} search={impact.search} />
        </Fact>
      )}
      {projects && (
        <Fact label={projects.isSingle ? "Move it to" : "Keep it on in"}>
          <ProjectChoice projects={projects} onChoose={onChoose} />
        </Fact>
      )}
      {notes.length > 0 && (
        <Fact label="Good to know">
          <Lines lines={notes} />
        </Fact>
      )}
    </Facts>
  );
}

function ProjectChoice({
  projects: { isSingle, offered },
  onChoose,
}: Choosing & { projects: NonNullable<SwitchPreview["projects"]> }): ReactNode {
  const toggle = (id: string): void =>
    onChoose(isSingle ? [id] : offered.filter((each) => each.isChosen !== (each.id === id)).map((each) => each.id));
  return (
    <ul className="max-h-44 overflow-y-auto">
      {offered.map(({ id, path, uses, isChosen }) => (
        <li key={id}>
          <label className="flex w-fit items-center gap-2 p-0.5">
            <input
              type={isSingle ? "radio" : "checkbox"}
              name="project"
              checked={isChosen}
              onChange={() => toggle(id)}
            />
            <span className="font-mono text-xs">{path}</span>
            {uses > 0 && <span className="text-[13px] text-muted">{plural(uses, "use")}</span>}
          </label>
        </li>
      ))}
    </ul>
  );
}

export function SwitchDiffs({ files }: { files: readonly FileDiff[] }): ReactNode {
  return files.map((file) => (
    <section key={file.path} aria-label={file.path} className="panel divide-y overflow-hidden">
      <div className="flex px-3 py-2">
        <FileChange file={file} />
      </div>
      {file.notes.length > 0 && <Lines lines={file.notes} className="px-3 py-2 text-[13px] text-muted" />}
      {file.before !== file.after && (
        <LazyDiff key={file.before + file.after} label={file.path} before={file.before} after={file.after} />
      )}
    </section>
  ));
}
