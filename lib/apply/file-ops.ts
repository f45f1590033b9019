import fs from "node:fs";
import { systemCodeOf } from "@/lib/model/base/errors";

/** Windows cannot open a folder, and some network file systems cannot sync one. */
const CANNOT_SYNC_FOLDERS = new Set(["EISDIR", "EPERM", "EACCES", "EINVAL", "ENOTSUP"]);

/** Every operation that changes the user's folders, so that a test can make each one fail in turn. */
export const fileOps = {
  makeFolder: (folder: string): void => void fs.mkdirSync(folder, { recursive: true }),
  removeFolder: (folder: string): void => fs.rmdirSync(folder),
  create: (file: string, mode: number): number => fs.openSync(file, "wx", mode),
  write: (descriptor: number, bytes: Buffer): void => fs.writeFileSync(descriptor, bytes),
  setMode: (descriptor: number, mode: number): void => fs.fchmodSync(descriptor, mode),
  setOwner: (descriptor: number, uid: number, gid: number): void => fs.fchownSync(descriptor, uid, gid),
  sync: (descriptor: number): void => fs.fsyncSync(descriptor),
  rename: (from: string, to: string): void => fs.renameSync(from, to),
  hardLink: (from: string, to: string): void => fs.linkSync(from, to),
  symlink: (target: string, link: string): void => fs.symlinkSync(target, link),
  remove: (file: string): void => fs.unlinkSync(file),
  syncFolder(folder: string): void {
    let descriptor: number | undefined;
    try {
      descriptor = fs.openSync(folder, "r");
      fs.fsyncSync(descriptor);
    } catch (error) {
      if (!CANNOT_SYNC_FOLDERS.has(systemCodeOf(error) ?? "")) throw error;
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  },
};
