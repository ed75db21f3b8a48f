/** The pages that have no date, whatever a generator stamps on them or writes in its feed. */
import { anyOf, whole } from "./wording.ts";

const TIMELESS = whole(anyOf`
  impressum | imprint | legal(?:.notice)? | datenschutz\S* | privacy(?:.policy)? | agb | terms(?:.of.\w+)? | disclaimer | haftungsausschluss
  [kc]onta[kc]t(?:.us)? | anfahrt | about(?:.us|.me)? | (?:wir.)?(?:ü|ue?)ber.(?:uns|mich|den.verein) | wer.wir.sind | (?:der.|unser.)?(?:verein|vorstand|team) | satzung`);

export function isTimeless(url: string, title: string): boolean {
  const { pathname, search } = new URL(url);
  const slug = search ? "" : (/([^/.]+)(?:\/|\/index\.\w+|\.\w+)?$/.exec(pathname)?.[1] ?? "");
  return title.split(/ (?:[&/|+]|und|and) /).every((part) => TIMELESS.test(part)) || TIMELESS.test(slug);
}
