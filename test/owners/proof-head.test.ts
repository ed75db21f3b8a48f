import { expect, test } from "vitest";
import { readProofs } from "../../pipeline/read/proofs.ts";
import { metaTag, proof } from "./fixture.ts";

const TAG = metaTag();
const proofsIn = (html: string) => readProofs({ bytes: Buffer.from(html), url: "https://a.example/" });

test.each([
  `<html><head><title>T</title>${TAG}</head>`,
  `\ufeff<!doctype html>${TAG}<p>Text`,
  `<head></head>\n${TAG}<body>`,
  `<head><noscript><img src="pixel.gif"></noscript>${TAG}`,
  `<head><template><p>Text</p></template>${TAG}`,
  `<HEAD><META NAME=" Findling-Verification" CONTENT=" ${proof()} " /></HEAD>`,
])("a proof counts where a browser puts it in the head: %s", (html) => expect(proofsIn(html)).toEqual([proof()]));

test.each([
  `<head></head><body>${TAG}`,
  `<body><head>${TAG}</head>`,
  `<head>Text${TAG}</head>`,
  `<head><div></div>${TAG}</head>`,
  `<head><template>${TAG}</template>`,
  `<head><noscript>${TAG}</noscript>`,
  `<head><title>${TAG}</title>`,
  `<head><!-- ${TAG} -->`,
  `<head><script><!--<script></script>${TAG}--></script>`,
])("a proof counts nowhere else: %s", (html) => expect(proofsIn(html)).toEqual([]));
