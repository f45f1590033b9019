import { type MessagePort, workerData } from "node:worker_threads";
import { TASKS, type TaskName } from "@/lib/scan/tasks";

const port: MessagePort = workerData;
port.on("message", ({ name, input }: { name: TaskName; input: unknown[] }) =>
  port.postMessage(Reflect.apply(TASKS[name], undefined, input)),
);
