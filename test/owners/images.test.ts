import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import sharp from "sharp";
import { expect, test } from "vitest";
import { siteImagePath } from "../../pipeline/catalog/media-paths.ts";
import { build } from "../../pipeline/publish/build.ts";
import { reencode, reencodeNamed } from "../../pipeline/publish/images.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { readFiles, temporaryFolder } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page } from "../support/web.ts";
import { image, owner, proofFile, SITE, site } from "./fixture.ts";

/** Gives the published image, or else the messages about it. */
async function logoAmong(files: Record<string, string | Uint8Array>) {
  const [source, problems] = [join(temporaryFolder(files), "media/a/logo.png"), []];
  const published = await reencodeNamed({ source, shape: "logo", file: SITE }, problems);
  return published ?? problems.map(({ message }) => message);
}

const asLogo = (bytes: string | Uint8Array) => logoAmong({ "media/a/logo.png": bytes });

test.for(["png", "jpeg", "webp"] as const)("a %s image keeps only its pixels, upright and scaled", async (format) => {
  const picture = image(512, 256)
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD0: { Artist: "Geheim" } });
  const original = Buffer.concat([await picture.toFormat(format).toBuffer(), Buffer.from("<script>Geheim</script>")]);
  const result = await asLogo(original);
  const { format: written, width, height, exif, icc, xmp } = await sharp(result).metadata();
  expect([written, width, height, exif ?? icc ?? xmp]).toEqual(["webp", 64, 128, undefined]);
  expect(result.includes("Geheim")).toBe(false);
});

test.for<[string, () => Promise<string | Buffer>, string]>([
  ["SVG", async () => '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "is not a PNG, JPEG or WebP"],
  ["GIF", () => image().gif().toBuffer(), "is not a PNG, JPEG or WebP"],
  ["AVIF", () => image().avif().toBuffer(), "is not a PNG, JPEG or WebP"],
  ["an empty file", async () => "", "is not a PNG, JPEG or WebP"],
  ["half a PNG", async () => (await image(300, 300).png().toBuffer()).subarray(0, 200), "is damaged"],
  ["a small file of many pixels", () => image(5000, 4000).png().toBuffer(), "more than 16777216 pixels"],
])("%s is refused, whatever the file is called", async ([, bytes, message]) => {
  expect(await asLogo(await bytes())).toEqual([expect.stringContaining(message)]);
});

test.for([
  ["black", [255, 255, 255, 255]],
  ["white", [36, 38, 31, 255]],
  ["#e07000", [0, 0, 0, 0]],
] as const)("a %s logo on no ground gets one where it would vanish in a theme", async ([color, corner]) => {
  const shape = `<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><circle cx="32" cy="32" r="20" fill="${color}"/></svg>`;
  const logo = await sharp(Buffer.from(shape)).png().toBuffer();
  const pixels = await sharp(await reencode(logo, "operatorLogo"))
    .ensureAlpha()
    .raw()
    .toBuffer();
  expect([...pixels.subarray(0, 4)]).toEqual(corner);
});

test.for(["media", "media/a"])("a file in place of the folder %s is a missing image", async (path) => {
  expect(await logoAmong({ [path]: "" })).toEqual([expect.stringContaining("logo.png: does not exist")]);
});

test("a build serves a proven owner's images itself, and applies removals without a crawl", async () => {
  const [png, fields] = [await image().png().toBuffer(), { ...owner(), logo: "l.png", header: "l.png" }];
  const world = await installation(
    {
      ...proofFile(),
      "a.example/": page("Start", { links: ["/zypresse"] }),
      "a.example/zypresse": page("Zypresse"),
      "b.example/": page("Unbewiesen", { links: ["http://weggezogen.example/"] }),
      "weggezogen.example/": page("Weggezogen"),
    },
    {
      [SITE]: site(fields),
      "sites/b.example.yaml": site({ url: "http://b.example/", ...fields }),
      "sites/weggezogen.yaml": site({ url: "http://weggezogen.example/", tags: ["weggezogen"] }),
      "media/a.example/l.png": png,
      "media/b.example/l.png": png,
    },
  );
  await world.crawl();
  expect(world.indexed()).toHaveLength(4);
  world.write({ "removals/1.yaml": "page: a.example/zypresse/", "removals/2.yaml": "site: weggezogen.example" });
  const out = join(temporaryFolder(), "dist");
  expect(await build(loadRegistry(world.dataDir), out)).toMatchObject({ pages: 2, sites: 2, erased: 2 });

  const files = readFiles(out);
  const media = Object.keys(files).filter((path) => path.startsWith("media/"));
  expect(media.sort()).toEqual([siteImagePath("a.example", "header"), siteImagePath("a.example", "logo")]);
  expect(String(files["sites/a.example/index.html"])).toContain(`/${media[0]}`);
  const unpacked = Object.entries(files).map(([path, bytes]) => path + (bytes[0] === 0x1f ? gunzipSync(bytes) : bytes));
  expect(unpacked.some((text) => text.includes("Unbewiesen"))).toBe(true);
  expect([...unpacked, world.stored()].filter((text) => /zypress|weggezog/i.test(text))).toEqual([]);
});
