import { execFileSync } from "node:child_process";
import fs from "node:fs";
import which from "which";
import { sandbox } from "./sandbox";

/** A sandbox whose `project` is a repository with `files` committed, and whose PATH has git. */
export function repository(files, prepare = (_box) => {}) {
  const box = sandbox(Object.fromEntries(Object.entries(files).map(([file, text]) => [`project/${file}`, text])));
  fs.symlinkSync(which.sync("git"), box.at("bin", "git"));
  const git = (...args) =>
    execFileSync(box.at("bin", "git"), ["-c", "user.name=t", "-c", "user.email=t@example.invalid", ...args], {
      cwd: box.at("project"),
      env: { ...box.environment.variables, PATH: process.env.PATH },
      encoding: "utf8",
      stdio: "pipe",
    });
  const inRepository = {
    ...box,
    git,
    put: (file, text) => box.write(`project/${file}`, text),
    edit: (file, from, to) => box.write(`project/${file}`, box.read(`project/${file}`).replace(from, to)),
    remove: (file) => fs.rmSync(box.at("project", file), { recursive: true }),
    move: (from, to) => fs.renameSync(box.at("project", from), box.at("project", to)),
    link: (target, file) => fs.symlinkSync(target, box.at("project", file)),
    commit() {
      git("add", "-A");
      git("commit", "-qm", "A commit", "--allow-empty");
    },
  };
  git("init", "-q");
  prepare(inRepository);
  inRepository.commit();
  return inRepository;
}
