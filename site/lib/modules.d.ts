// The package's types cover only its CommonJS file, of which a bundle could leave nothing out.
declare module "punycode/punycode.es6.js" {
  export function toUnicode(domain: string): string;
}

/** See astro.config.mjs. */
declare module "*?bundled" {
  const code: string;
  export default code;
}
