// The usage hook runs at every launch, so it takes this without the list of hosts and all that the list loads.
export { findUserRoot } from "@/lib/hosts/claude-code/layout/places";
