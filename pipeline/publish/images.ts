/** Images come from strangers: only three formats are decoded, within limits, and only their pixels are kept. */
import { lstatSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Sharp } from "sharp";
import { operatorLogoPath } from "../catalog/media-paths.ts";
import type { PublishedSite } from "../catalog/types.ts";
import type { Problem } from "../registry/problems.ts";
import { configFile, type Reading, type Registry } from "../registry/registry.ts";
import { writeInto } from "./out-folder.ts";

export const IMAGE_LIMITS = { bytes: 2 * 1024 * 1024, pixels: 4096 * 4096 } as const;

const SHAPES = {
  logo: { width: 128, height: 128, format: "webp" },
  header: { width: 1600, height: 600, format: "webp" },
  operatorLogo: { width: 512, height: 256, format: "png" },
  textImage: { width: 1472, height: 1472, format: "webp" },
} as const;

type ImageShape = keyof typeof SHAPES;

/** What can be wrong with an image's content. The keys are also those under "obstacles" in answers.json. */
const FAULTS = {
  format: "is not a PNG, JPEG or WebP image, whatever its name says. Save it in one of these formats.",
  pixels: `has more than ${IMAGE_LIMITS.pixels} pixels. Scale it down.`,
  damaged: "is damaged. Save it anew.",
};

const SIGNATURE = /^(\x89PNG\r\n|\xff\xd8\xff|RIFF.{4}WEBP)/s;

/** An image's file, and the line that names it. `siteId` is missing for the operator's own. */
export type NamedImage = { source: string; shape: ImageShape; siteId?: string; file: string; line?: number };

/** The sites' images and the operator's logo. */
export function namedImages({ dataDir, config, sites }: Pick<Reading, "dataDir" | "config" | "sites">): NamedImage[] {
  const images = sites.flatMap(({ id, file, lineOf, ...names }) =>
    (["logo", "header"] as const).flatMap((shape): NamedImage[] => {
      const source = names[shape] && join(dataDir, "media", id, names[shape]);
      return source ? [{ source, shape, siteId: id, file, line: lineOf([shape]) }] : [];
    }),
  );
  if (!config?.logo) return images;
  return [...images, { source: join(dataDir, config.logo), shape: "operatorLogo", file: configFile(dataDir) }];
}

/** Why the file may not be read, if so. */
function fileFault({ source, shape }: NamedImage): string | undefined {
  const isInFolder = statSync(dirname(source), { throwIfNoEntry: false })?.isDirectory();
  const stats = isInFolder && lstatSync(source, { throwIfNoEntry: false });
  if (!stats) return "does not exist. Add the image, or take out the line that names it.";
  const folders = shape === "logo" || shape === "header" ? [dirname(source), dirname(dirname(source))] : [];
  if (!stats.isFile() || folders.some((folder) => lstatSync(folder).isSymbolicLink())) {
    return "is not a plain file, or lies behind a symbolic link. Put the image itself here.";
  }
  if (stats.size <= IMAGE_LIMITS.bytes) return undefined;
  return `has ${stats.size} bytes, and the limit is ${IMAGE_LIMITS.bytes}. Save it smaller.`;
}

// Lightness from 0 to 255, beyond which a colour merges with a theme's background.
const TOO_DARK = 80;
const TOO_LIGHT = 190;
/** A logo may lose this share of its outline. */
const MAY_VANISH = 0.03;

/**
 * The colour to put behind a transparent logo that would lose a part in one theme. Only its outline meets the page, and
 * lettering has much of that, however small it is beside an emblem.
 */
async function groundFor(logo: Sharp): Promise<string | undefined> {
  const sample = logo.resize(512, 512, { fit: "inside" }).toColourspace("srgb").ensureAlpha().raw();
  const { data, info } = await sample.toBuffer({ resolveWithObject: true });
  const isClear = (pixel: number): boolean => (data[4 * pixel + 3] ?? 255) < 128;
  let [outline, dark, light] = [0, 0, 0];
  for (let pixel = 0; pixel < info.width * info.height; pixel++) {
    if (isClear(pixel) || ![-1, 1, -info.width, info.width].some((step) => isClear(pixel + step))) continue;
    const [red = 0, green = 0, blue = 0] = data.subarray(4 * pixel, 4 * pixel + 3);
    const lightness = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    outline++;
    if (lightness < TOO_DARK) dark++;
    if (lightness > TOO_LIGHT) light++;
  }
  const [hasDark, hasLight] = [dark > MAY_VANISH * outline, light > MAY_VANISH * outline];
  if (hasDark) return hasLight ? "#8a8a8a" : "#ffffff";
  return hasLight ? "#24261f" : undefined;
}

/** Gives the new image, or what is wrong with this one. */
export async function reencode(bytes: Buffer, shape: ImageShape): Promise<Buffer | keyof typeof FAULTS> {
  if (!SIGNATURE.test(bytes.toString("latin1", 0, 12))) return "format";
  const { default: sharp } = await import("sharp");
  const { width, height, format } = SHAPES[shape];
  try {
    const image = sharp(bytes, { limitInputPixels: IMAGE_LIMITS.pixels, autoOrient: true });
    if (shape === "logo" || shape === "operatorLogo") {
      const background = await groundFor(image.clone());
      if (background) image.flatten({ background });
    }
    image.resize({ width, height, fit: "inside", withoutEnlargement: true });
    return await image.toFormat(format).toBuffer();
  } catch (error) {
    return /pixel limit/.test(String(error)) ? "pixels" : "damaged";
  }
}

/** Undefined where the image cannot be used. `problems` is then told why. */
export async function reencodeNamed(image: NamedImage, problems: Problem[]): Promise<Buffer | undefined> {
  const { source, shape, file, line } = image;
  const fail = (fault: string): undefined => void problems.push({ file, line, message: `${source}: ${fault}` });
  const unreadable = fileFault(image);
  if (unreadable) return fail(unreadable);
  const result = await reencode(readFileSync(source), shape);
  return typeof result === "string" ? fail(FAULTS[result]) : result;
}

/** Each image is decoded as the build would. */
export async function imageProblems(images: NamedImage[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const image of images) await reencodeNamed(image, problems);
  return problems;
}

/** One faintly grey pixel, which suits both themes. */
async function blankImage(shape: ImageShape): Promise<Buffer> {
  const { default: sharp } = await import("sharp");
  const create = { width: 1, height: 1, channels: 4, background: "#80808030" } as const;
  return sharp({ create }).toFormat(SHAPES[shape].format).toBuffer();
}

type ShownImages = Pick<PublishedSite, "id"> & Partial<Record<ImageShape, string>>;

/**
 * Writes the operator's logo, and the images of those sites that may show them. Resolves to the problems of those that
 * cannot be read. Pages and index already name them, so a blank image takes their place.
 */
export async function writeMedia(registry: Registry, shown: ShownImages[], outDir: string): Promise<Problem[]> {
  const problems: Problem[] = [];
  const pathsById = new Map(shown.map((site) => [site.id, site]));
  for (const image of namedImages(registry)) {
    const path = image.siteId ? pathsById.get(image.siteId)?.[image.shape] : operatorLogoPath(registry.config);
    if (path) writeInto(outDir, path, (await reencodeNamed(image, problems)) ?? (await blankImage(image.shape)));
  }
  return problems;
}
