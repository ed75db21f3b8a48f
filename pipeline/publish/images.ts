/** Images come from strangers: only three formats are decoded, within limits, and only their pixels are kept. */
import { lstatSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { SiteImage } from "../catalog/media-paths.ts";
import { UserError } from "../errors.ts";
import type { Site } from "../registry/registry.ts";
import { groundFor } from "./logo-ground.ts";

export const IMAGE_LIMITS = { bytes: 2 * 1024 * 1024, pixels: 4096 * 4096 } as const;

const SHAPES = {
  logo: { width: 128, height: 128, format: "webp" },
  header: { width: 1600, height: 600, format: "webp" },
  operatorLogo: { width: 512, height: 256, format: "png" },
  textImage: { width: 1472, height: 1472, format: "webp" },
} as const;

export type ImageShape = keyof typeof SHAPES;

/** Names the file and what is wrong with it. */
export class BadImage extends UserError {}

const SIGNATURE = /^(\x89PNG\r\n|\xff\xd8\xff|RIFF.{4}WEBP)/s;

export function siteImageFile(dataDir: string, site: Site, image: SiteImage): string | undefined {
  return site[image] && join(dataDir, "media", site.id, site[image]);
}

function readImage(file: string, isInMedia: boolean): Buffer {
  const isInFolder = statSync(dirname(file), { throwIfNoEntry: false })?.isDirectory();
  const stats = isInFolder && lstatSync(file, { throwIfNoEntry: false });
  if (!stats) throw new BadImage(`${file}: does not exist. Add the image, or take out the line that names it.`);
  const folders = isInMedia ? [dirname(file), dirname(dirname(file))] : [];
  if (!stats.isFile() || folders.some((folder) => lstatSync(folder).isSymbolicLink())) {
    throw new BadImage(`${file}: is not a plain file, or lies behind a symbolic link. Put the image itself here.`);
  }
  if (stats.size > IMAGE_LIMITS.bytes) {
    throw new BadImage(`${file}: has ${stats.size} bytes, and the limit is ${IMAGE_LIMITS.bytes}. Save it smaller.`);
  }
  const bytes = readFileSync(file);
  if (!SIGNATURE.test(bytes.toString("latin1", 0, 12))) {
    throw new BadImage(
      `${file}: is not a PNG, JPEG or WebP image, whatever its name says. Save it in one of these formats.`,
    );
  }
  return bytes;
}

/** Throws `BadImage`. */
export async function reencode(file: string, shape: ImageShape): Promise<Buffer> {
  const bytes = readImage(file, shape === "logo" || shape === "header");
  const { default: sharp } = await import("sharp");
  const { width, height, format } = SHAPES[shape];
  try {
    const image = sharp(bytes, { limitInputPixels: IMAGE_LIMITS.pixels, autoOrient: true });
    image.resize({ width, height, fit: "inside", withoutEnlargement: true });
    if (shape === "logo" || shape === "operatorLogo") {
      const background = groundFor(await image.clone().toColourspace("srgb").ensureAlpha().raw().toBuffer());
      if (background) image.flatten({ background });
    }
    return await image.toFormat(format).toBuffer();
  } catch (error) {
    const cause = /pixel limit/.test(String(error))
      ? `has more than ${IMAGE_LIMITS.pixels} pixels. Scale it down`
      : "is damaged. Save it anew";
    throw new BadImage(`${file}: ${cause}.`, { cause: error });
  }
}

/** One faintly grey pixel, which suits both themes. */
export async function blankImage(shape: ImageShape): Promise<Buffer> {
  const { default: sharp } = await import("sharp");
  const create = { width: 1, height: 1, channels: 4, background: "#80808030" } as const;
  return sharp({ create }).toFormat(SHAPES[shape].format).toBuffer();
}
