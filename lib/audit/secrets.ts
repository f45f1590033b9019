import { HOSTS } from "@/lib/hosts/hosts";
import type { FileDiff } from "@/lib/model/changes/change";
import type { Disk } from "@/lib/model/scanning/disk";

const NOTE = "Credentials are hidden here. The file and its saved copy hold them as they were.";

/** Every host is asked, since a file in the journal may no longer be any host's. */
function hide(text: string): string {
  return HOSTS.reduce((shown, host) => host.hideSecrets?.(shown) ?? shown, text);
}

export function holdsSecrets(disk: Disk, path: string): boolean {
  const file = disk.read(path);
  return file.ok && hide(file.text) !== file.text;
}

/** For a diff that is only read. Never for an editor's text, which would be written back with its masks. */
export function hideSecretsInDiff<Diff extends FileDiff>(diff: Diff): Diff {
  const [before, after] = [hide(diff.before), hide(diff.after)];
  if (before === diff.before && after === diff.after) return diff;
  return { ...diff, before, after, isMasked: true, notes: [...diff.notes, NOTE] };
}
