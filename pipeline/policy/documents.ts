import { ALLOWED, refuse, type Verdict } from "./reasons.ts";

/** The kinds of linked files that become results. They are listed by their link text, and never downloaded. */
export const DOCUMENT_TYPES = ["pdf", "text", "spreadsheet", "presentation"] as const;

export type DocumentType = (typeof DOCUMENT_TYPES)[number];

const SIGNS: Record<DocumentType, { ending: RegExp; mediaType: RegExp }> = {
  pdf: { ending: /^pdf$/, mediaType: /\/(?:x-)?pdf$/ },
  text: {
    ending: /^(?:do[ct][xm]?|odt|ott|rtf)$/,
    mediaType: /msword|ms-word|wordprocessingml|opendocument\.text|\/rtf$/,
  },
  spreadsheet: { ending: /^(?:xl[st][xm]?|ods|ots)$/, mediaType: /ms-?excel|spreadsheet/ },
  presentation: { ending: /^(?:pp[ts][xm]?|odp|otp)$/, mediaType: /ms-?powerpoint|presentation/ },
};

/** In the path, or in a parameter as in `fetch.php?media=satzung.pdf`. */
const ENDING = /\.([a-z]{3,4})(?=$|[?&;])/gi;
/** The parameters of a wiki's page about a file, or of its form, as `?title=Datei:Plan.pdf` and `?image=a.pdf&do=media`. */
const PAGE_ABOUT_FILE = /[/=](?:file|datei|image|bild|fichier|special|spezial)(?::|%3A)|[?&](?:do|returnto)=/i;

function findFile({ pathname, search }: URL): { type: DocumentType; before: string } | undefined {
  const address = pathname + search;
  for (const { 1: ending = "", index } of address.matchAll(ENDING)) {
    const type = DOCUMENT_TYPES.find((candidate) => SIGNS[candidate].ending.test(ending.toLowerCase()));
    if (type && !PAGE_ABOUT_FILE.test(address)) return { type, before: address.slice(0, index) };
  }
  return undefined;
}

/** The type that the ending of the file's name tells. */
export function documentTypeOf(url: URL): DocumentType | undefined {
  return findFile(url)?.type;
}

/** The file's name without folders and ending, still percent-encoded, or "" where the address does not hold it. */
export function fileNameOf(url: URL): string {
  const parts = findFile(url)?.before.split(/[/=:]|%2F|%3A/i);
  return parts?.at(-1) ?? "";
}

/** The type that a Content-Type header tells. */
export function documentTypeOfMedia(contentType: string): DocumentType | undefined {
  const mediaType = contentType.split(";", 1)[0]?.trim().toLowerCase() ?? "";
  return DOCUMENT_TYPES.find((type) => SIGNS[type].mediaType.test(mediaType));
}

// Endings such as .js, .txt and .xml are missing on purpose: articles are named after node.js and robots.txt too.
const OTHER_FILE = new RegExp(
  `\\.(${[
    "jpe?g|png|gif|webp|avif|svgz?|ico|bmp|tiff?|heic|psd|xcf|eps",
    "odg|epub|mobi|ps|csv|ics|vc[fs]|gpx|km[lz]|bib",
    "mp[34]|m4[av]|og[gva]|opus|wav|flac|aac|midi?|avi|mov|mkv|webm|wm[av]|flv|mpe?g|m3u8?|swf",
    "zip|rar|7z|tar|t?gz|bz2|xz|zst|iso|dmg|exe|msi|apk|deb|rpm|jar|bin|torrent",
    "min\\.(css|js)|rss|atom|rdf|woff2?|ttf|otf|eot|wasm",
  ].join("|")})$|[/.](feed|rss|atom|index|sitemap)\\.(xml|json)$`,
  "i",
);

/** Images, media and archives are not requested. */
export function judgeEnding({ pathname }: URL): Verdict {
  const ending = OTHER_FILE.exec(pathname)?.[0];
  return ending ? refuse("not-html", `the address ends in ${ending}`) : ALLOWED;
}
