/**
 * What the owner has entered. It is kept in the fragment of the form's address, which is sent to no server and
 * outlasts Back, a reload and a change of language.
 */
import { writeAddress, writeNow } from "../history.ts";
import { form } from "./settings.ts";

type Control = HTMLInputElement | HTMLTextAreaElement;

const query = new URLSearchParams(location.search);
/** By the name of the control. One that was never touched has no answer. */
const answers = new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");

// A site's page passes the pages that were ticked there.
if (answers.has("p")) answers.set("exclude", answers.getAll("p").join("\n"));
answers.delete("p");

/** What the link that led here asks for. */
export const linked = { task: query.get("task"), site: query.get("site") };

function controls(): Control[] {
  return [...form.querySelectorAll<Control>("[name]")];
}

function isTickable(control: Control): control is HTMLInputElement {
  return control.type === "checkbox" || control.type === "radio";
}

/** Sets every control to its answer, or else to its value in `defaults`. A ticked box has the value "yes". */
export function showAnswers(defaults: Record<string, string | undefined>): void {
  for (const control of controls()) {
    const value = answers.get(control.name) ?? defaults[control.name] ?? "";
    if (isTickable(control)) control.checked = control.value === value;
    // Setting the same text again would move the caret.
    else if (control.value !== value) control.value = value;
  }
}

export function answerTo(name: string): string | undefined {
  return answers.get(name) ?? undefined;
}

function keepInLinks(): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[hreflang]")) {
    link.search = location.search;
    link.hash = String(answers);
  }
}

function keep(): void {
  keepInLinks();
  writeAddress(`#${answers}`, false);
}

export function setAnswer(name: string, value: string): void {
  answers.set(name, value);
  keep();
}

export function listenToAnswers(onChange: () => void): void {
  let timer: number | undefined;
  const settle = (): void => {
    keep();
    onChange();
  };
  form.addEventListener("input", ({ target }) => {
    const control = target as Control;
    answers.set(control.name, isTickable(control) && !control.checked ? "" : control.value);
    clearTimeout(timer);
    // Chromium reports inserted text line by line, and there may be a thousand lines.
    if (control.value.includes("\n")) timer = window.setTimeout(settle);
    else settle();
  });
  form.addEventListener("change", writeNow);
  addEventListener("hashchange", () => {
    // Another link to this form brings answers of its own. The skip link brings none, and must not cost these.
    if (location.hash.includes("=")) location.reload();
    else keep();
  });
  keepInLinks();
  for (const control of controls()) if (answers.get(control.name)) control.closest("details")?.setAttribute("open", "");
}
