import clsx from "clsx";
import { type ReactNode, useId } from "react";
import type { Choice, DecisionOption, OptionValue } from "@/lib/model/changes/decision";

interface OptionProps {
  option: DecisionOption;
  /** What the reviewer has set, which can be ahead of the option's own value. */
  chosen: OptionValue | undefined;
  onChange(value: OptionValue): void;
}

export function Option({ option, chosen, onChange }: OptionProps): ReactNode {
  const name = useId();
  const value = chosen ?? option.value;
  if (option.kind === "toggle")
    return <Tick type="checkbox" choice={option} isOn={value === true} onChange={onChange} />;
  if (option.kind === "text") {
    return (
      <label className="block">
        <span className="mb-1 block text-xs font-medium text-muted">{option.label}</span>
        <input
          value={String(value)}
          onChange={(event) => onChange(event.target.value)}
          className="field h-8 w-full max-w-xl font-mono text-xs"
        />
        {option.hint && <span className="mt-1 block text-xs text-muted">{option.hint}</span>}
      </label>
    );
  }
  // One that is left out is still wanted, and comes back when it can.
  const leftOut = chosen ? [] : option.choices.filter((choice) => choice.leftOut).map(({ id }) => id);
  const ticked = Array.isArray(value) ? [...value, ...leftOut] : [String(value)];
  const toggle = (id: string, isOn: boolean): OptionValue =>
    option.kind === "choice" ? id : isOn ? [...ticked, id] : ticked.filter((each) => each !== id);
  return (
    <fieldset>
      <legend className="mb-1 text-xs font-medium text-muted">
        <span className="text-[13px] text-ink">{option.label}</span>
        {option.hint && <span className="block font-normal">{option.hint}</span>}
      </legend>
      {option.choices.map((choice) => (
        <Tick
          key={choice.id}
          name={name}
          type={option.kind === "choice" ? "radio" : "checkbox"}
          choice={choice}
          isOn={ticked.includes(choice.id)}
          onChange={(isOn) => onChange(toggle(choice.id, isOn))}
        />
      ))}
    </fieldset>
  );
}

interface TickProps {
  type: "radio" | "checkbox";
  name?: string;
  choice: Choice;
  isOn: boolean;
  onChange(isOn: boolean): void;
}

function Tick({ type, name, choice, isOn, onChange }: TickProps): ReactNode {
  return (
    <label className={clsx("flex items-start gap-2 py-0.5 text-[13px]", choice.isNested && "pl-5")}>
      <input
        type={type}
        name={name}
        checked={isOn && !choice.leftOut}
        disabled={choice.leftOut !== undefined}
        onChange={(event) => onChange(event.target.checked)}
        className="mt-1"
      />
      <span className="min-w-0">
        {choice.label}
        {choice.hint && <span className="text-muted"> · {choice.hint}</span>}
        {choice.leftOut && <span className="block text-amber">Left out. {choice.leftOut}</span>}
      </span>
    </label>
  );
}
