// The usage hook runs at every launch, so it takes these without the list of hosts and all that the list loads.
export { places } from "@/lib/hosts/claude-code/layout/places";
