"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import type { ReactNode } from "react";

interface ModalProps {
  title: string;
  isOpen: boolean;
  isWide?: boolean;
  onClose(): void;
  children: ReactNode;
}

export function Modal({ title, isOpen, isWide, onClose, children }: ModalProps): ReactNode {
  return (
    <Dialog.Root open={isOpen} onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-[#0008]" />
        <Dialog.Content
          aria-describedby={undefined}
          className={clsx(
            "panel fixed top-[7vh] left-1/2 z-50 max-h-[86vh] -translate-x-1/2 overflow-y-auto p-6 shadow-xl outline-none",
            isWide ? "w-[min(1280px,94vw)]" : "w-[min(780px,94vw)]",
          )}
        >
          <div className="mb-4 flex items-center justify-between">
            <Dialog.Title className="text-base font-semibold">{title}</Dialog.Title>
            <Dialog.Close aria-label="Close" className="rounded p-1 text-muted hover:bg-sunken">
              <X size={16} />
            </Dialog.Close>
          </div>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
