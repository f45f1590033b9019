"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Modal } from "@/components/ui/modal";
import { groupBy } from "@/lib/model/base/collections";
import { setSingleKeys, singleKeysAreOn } from "./dispatch";
import { Key } from "./key-hint";
import { KEYMAP, SCREENS } from "./keymap";
import { useKeys } from "./use-keys";

export function KeyHelp(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useKeys({ help: () => setOpen(true) });
  return (
    <>
      <Button look="quiet" hint="help" onClick={() => setOpen(true)}>
        Keys
      </Button>
      <Modal title="Keys" isOpen={isOpen} onClose={() => setOpen(false)}>
        <div className="gap-10 sm:columns-2">
          {[...groupBy(Object.values(KEYMAP), ({ where }) => where)].map(([where, bindings]) => (
            <KeyGroup key={where} title={where} rows={bindings} />
          ))}
          <KeyGroup
            title="Screens"
            rows={SCREENS.map(({ label, letter }) => ({ does: label, keys: [...KEYMAP.go.keys, letter] }))}
          />
        </div>
        <SingleKeysSwitch />
      </Modal>
    </>
  );
}

function KeyGroup({ title, rows }: { title: string; rows: { does: string; keys: readonly string[] }[] }): ReactNode {
  return (
    <section className="mb-5 break-inside-avoid">
      <h3 className="eyebrow mb-1">{title}</h3>
      <dl>
        {rows.map(({ does, keys }) => (
          <div key={does} className="flex items-center justify-between gap-4 py-0.5">
            <dt>{does}</dt>
            <dd className="flex gap-1 text-muted">
              {keys.map((key) => (
                <Key key={key}>{key}</Key>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function SingleKeysSwitch(): ReactNode {
  return (
    <label className="flex items-center gap-2 border-t pt-4">
      <input
        type="checkbox"
        defaultChecked={singleKeysAreOn()}
        onChange={(event) => setSingleKeys(event.target.checked)}
      />
      Use single-key shortcuts
      <span className="ml-auto text-muted">On a Mac, ⌘ works for Ctrl.</span>
    </label>
  );
}
