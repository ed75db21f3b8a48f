/** Hosts that are linked from everywhere and are nobody's own site. */

const WITH_SUBDOMAINS = {
  socialNetworks: `facebook.com fb.com fb.watch messenger.com instagram.com twitter.com x.com threads.net threads.com bsky.app
    tiktok.com youtube.com youtube-nocookie.com vimeo.com twitch.tv linkedin.com xing.com pinterest.com pinterest.de
    reddit.com snapchat.com whatsapp.com telegram.me telegram.org signal.me discord.com discord.gg vk.com flickr.com
    soundcloud.com spotify.com mastodon.social mastodon.online chaos.social nebenan.de linktr.ee`,
  shorteners: `bit.ly bitly.com t.co t.me t.ly t1p.de tinyurl.com goo.gl g.co g.page forms.gle youtu.be ow.ly buff.ly is.gd
    cutt.ly rebrand.ly rb.gy shorturl.at tiny.cc kurzelinks.de ogy.de wa.me m.me fb.me wp.me lnkd.in pin.it amzn.to amzn.eu
    dlvr.it ift.tt`,
  services: `google.com google.de google.at google.ch apple.com amazon.com amazon.de paypal.com paypal.me addtoany.com
    addthis.com sharethis.com gravatar.com googletagmanager.com doubleclick.net`,
};

// Their subdomains are people's own sites.
const SITE_BUILDERS =
  "wordpress.com wordpress.org de.wordpress.org jimdo.com wix.com tumblr.com blogger.com medium.com github.com";

const words = (text: string): string[] => text.trim().split(/\s+/);
const domains = new Set(Object.values(WITH_SUBDOMAINS).flatMap(words));
const builders = new Set(words(SITE_BUILDERS));

export function isPlatform(host: string): boolean {
  const labels = host.split(".");
  return builders.has(host) || labels.some((_, start) => domains.has(labels.slice(start).join(".")));
}
