/** astro.config.mjs adds this export. */
declare module "*?worker&inline" {
  export const code: string;
}
