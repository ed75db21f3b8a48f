/** See astro.config.mjs. */
declare module "*?bundled" {
  const code: string;
  export default code;
}
