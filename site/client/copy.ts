import type { Messages } from "../i18n/messages.ts";
import { element, pageSettings } from "./dom.ts";

export type CopySettings = { messages: Pick<Messages["common"], "copy" | "copied" | "copyFailed"> };

const CONFIRMATION_MS = 2000;

/** Puts a copy button on every block of code. */
export function addCopyButtons(): void {
  const { messages } = pageSettings<CopySettings>();
  for (const block of document.querySelectorAll("pre")) {
    const button = element("button", { type: "button", class: "button", "aria-live": "polite" }, messages.copy);
    const frame = element("div", { class: "code" });
    block.replaceWith(frame);
    frame.append(block, button);
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(block.textContent ?? "");
        button.textContent = messages.copied;
        block.dispatchEvent(new Event("copied"));
      } catch {
        // Browsers offer the clipboard only over https, and may be told to refuse it.
        getSelection()?.selectAllChildren(block);
        button.textContent = messages.copyFailed;
      }
      setTimeout(() => button.replaceChildren(messages.copy), CONFIRMATION_MS);
    });
  }
}
