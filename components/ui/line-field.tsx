"use client";

import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { Key } from "@/components/keys/key-hint";
import { Button } from "./button";

interface LineFieldProps {
  label: string;
  value: string;
  onChange(value: string): void;
  onDone(): void;
  placeholder?: string;
  isOptional?: boolean;
  suggestions?: readonly string[];
}

/** One line that takes the focus as it appears, so that typing goes straight on. Enter confirms it. */
export function LineField({
  label,
  value,
  onChange,
  onDone,
  placeholder,
  isOptional = false,
  suggestions,
}: LineFieldProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(input.current.value.length, input.current.value.length);
  }, []);

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (isOptional || value.trim()) onDone();
      }}
    >
      <label htmlFor={id} className="mb-1 block text-xs font-medium text-muted">
        {label}
      </label>
      <div className="flex gap-2">
        <input
          ref={input}
          id={id}
          value={value}
          onChange={(event) => onChange(event.target.value)}
          required={!isOptional}
          maxLength={2_000}
          placeholder={placeholder}
          list={suggestions && `${id}-list`}
          autoComplete="off"
          className="field h-8 min-w-0 flex-1 text-[13px]"
        />
        <Button type="submit">
          Done
          <span aria-hidden className="inline-flex">
            <Key>Enter</Key>
          </span>
        </Button>
      </div>
      <datalist id={`${id}-list`}>
        {suggestions?.map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
    </form>
  );
}
