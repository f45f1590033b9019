"use client";

import { type ReactNode, useEffect, useState } from "react";
import { useKeys } from "@/components/keys/use-keys";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { reach, useAction } from "@/components/ui/use-action";
import type { NewAgentLocation, NewAgentPreview, NewAgentRequest } from "@/lib/model/agents/scaffold";
import type { Result, ServerAction } from "@/lib/model/base/result";
import { Preview } from "./preview";

const TYPING_PAUSE_MS = 250;

const FIELDS = [
  { key: "name", label: "Name", hint: "Lower-case letters, digits and dashes." },
  {
    key: "description",
    label: "Description",
    hint: "When to use it, and when not. Every session pays for these words.",
  },
  { key: "tools", label: "Tools", hint: "Separated by commas. With none, it inherits all." },
  { key: "model", label: "Model", hint: "Optional: an alias such as sonnet." },
  {
    key: "instance",
    label: "Instance",
    hint: "Optional: another command-line tool that this agent hands its work to.",
  },
] as const;

interface NewAgentFormProps {
  /** The first is the default. */
  locations: readonly NewAgentLocation[];
  preview: ServerAction<NewAgentRequest, NewAgentPreview>;
  create: ServerAction<NewAgentRequest>;
}

export function NewAgentForm({ locations, preview, create }: NewAgentFormProps): ReactNode {
  const [request, setRequest] = useState<NewAgentRequest>({
    name: "",
    description: "",
    location: locations[0]?.location,
  });
  const [shown, setShown] = useState<Result<NewAgentPreview> | null>(null);
  const [submitted, setSubmitted] = useState<NewAgentRequest | null>(null);
  const { run, error } = useAction();
  const isBegun = request.name !== "" && request.description !== "";
  // An error is about what was sent, and goes with the next edit.
  const fault = (submitted === request ? error : null) ?? (isBegun && shown?.ok === false ? shown.message : null);
  const submit = (): void => run(() => create(request).finally(() => setSubmitted(request)));
  useKeys({ save: submit });

  useEffect(() => {
    if (!isBegun) return;
    const timer = setTimeout(async () => setShown(await reach(() => preview(request))), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [request, isBegun, preview]);

  return (
    <Page title="New agent" lead="A Claude Code agent that loads as written, with a short skeleton to fill in.">
      <div className="grid items-start gap-x-14 gap-y-8 wide:grid-cols-2">
        <form
          className="space-y-4"
          onSubmit={(event) => {
            event.preventDefault();
            submit();
          }}
        >
          {FIELDS.map(({ key, label, hint }) => {
            const Control = key === "description" ? "textarea" : "input";
            return (
              <div key={key}>
                <label htmlFor={key} className="font-medium">
                  {label}
                </label>
                <p id={`${key}-hint`} className="mb-1 text-xs text-muted">
                  {hint}
                </p>
                <Control
                  id={key}
                  aria-describedby={`${key}-hint`}
                  required={key === "name" || key === "description"}
                  autoComplete="off"
                  value={request[key] ?? ""}
                  onChange={(event) => setRequest({ ...request, [key]: event.target.value })}
                  className={
                    key === "description" ? "field block field-sizing-content min-h-24 w-full" : "field w-full"
                  }
                />
              </div>
            );
          })}
          <fieldset className="min-w-0 space-y-1">
            <legend className="mb-1 font-medium">Location</legend>
            {locations.map(({ location, label, folder }) => (
              <label key={location} className="flex flex-wrap items-center gap-x-2">
                <input
                  type="radio"
                  name="location"
                  checked={request.location === location}
                  onChange={() => setRequest({ ...request, location })}
                />
                {label} <span className="font-mono text-xs wrap-anywhere text-muted">{folder}</span>
              </label>
            ))}
          </fieldset>
          <ErrorNotice message={fault} />
          <Button type="submit" look="primary" hint="save">
            Create
          </Button>
        </form>
        <Preview preview={isBegun && shown?.ok ? shown.value : null} fault={fault} />
      </div>
    </Page>
  );
}
