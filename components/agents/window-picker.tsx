import type { ReactNode } from "react";
import { WINDOWS, type WindowDays } from "@/lib/model/usage";

export function WindowPicker({ days, onChange }: { days: WindowDays; onChange(days: WindowDays): void }): ReactNode {
  return (
    <select
      aria-label="Days of usage"
      value={days}
      onChange={(event) => onChange(WINDOWS[event.target.selectedIndex] ?? days)}
      className="field field-sizing-content h-8 py-0 text-[13px] text-muted"
    >
      {WINDOWS.map((each) => (
        <option key={each} value={each}>
          Usage: last {each} days
        </option>
      ))}
    </select>
  );
}
