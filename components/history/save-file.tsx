import type { ReactNode } from "react";
import { download } from "@/components/ui/download";
import { useAction } from "@/components/ui/use-action";
import type { ServerAction } from "@/lib/model/base/result";
import type { EarlierFile, EarlierFileRequest } from "@/lib/model/changes/change";

interface SaveFileProps extends EarlierFileRequest {
  fetchFile: ServerAction<EarlierFileRequest, EarlierFile>;
}

/** Downloads a file's exact bytes from before a change, which works wherever Undo does not. */
export function SaveFile({ changeId, position, fetchFile }: SaveFileProps): ReactNode {
  const { run, error } = useAction();
  return (
    <>
      <button type="button" className="link text-xs" onClick={() => run(() => fetchFile({ changeId, position }), save)}>
        Save the earlier file
      </button>
      {error && (
        <span role="alert" className="w-full text-xs text-red">
          {error}
        </span>
      )}
    </>
  );
}

function save({ name, base64 }: EarlierFile): void {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  download(name, new Blob([bytes], { type: "application/octet-stream" }));
}
