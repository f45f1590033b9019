import { HOSTS } from "@/lib/hosts/hosts";

export const HOST_IDS = HOSTS.map((host) => host.id);

export const HOST_FLAGS = HOSTS.flatMap((host) => host.flags ?? []);
