import { t } from "./common.ts";
import { element } from "./dom.ts";

const CONFIRMATION_MS = 2000;

/** Puts a copy button on every block of code. */
export function addCopyButtons(): void {
  for (const block of document.querySelectorAll("pre")) {
    const button = element("button", { type: "button", class: "button", "aria-live": "polite" }, t("copy"));
    const frame = element("div", { class: "code" });
    block.replaceWith(frame);
    frame.append(block, button);
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(block.textContent ?? "");
        button.textContent = t("copied");
        block.dispatchEvent(new Event("copied"));
      } catch {
        // Browsers offer the clipboard only over https, and may be told to refuse it.
        getSelection()?.selectAllChildren(block);
        button.textContent = t("copyFailed");
      }
      setTimeout(() => button.replaceChildren(t("copy")), CONFIRMATION_MS);
    });
  }
}
