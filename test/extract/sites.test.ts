import { expect, test } from "vitest";
import { menu, page, paragraphs, parse, prose, times } from "./pages.ts";

/** In these pages, each word that starts with "keep" is main text and each that starts with "drop" is not. */
const SITES = {
  "a WordPress post": `<title>Sowing keeptitle – Garden</title><body class="single has-sidebar">
    <div id="page" class="site sidebar-right"><div id="masthead"><p class="site-title"><a href="/">dropname</a></p></div>
    <div id="primary"><article class="post tag-social category-related"><header class="entry-header">
    <h1>Sowing keeptitle</h1><div class="entry-meta">by dropauthor</div></header>
    <div class="entry-content">${paragraphs("keepa", "keepb")}<h2>keepheading</h2>${paragraphs("keepc")}
    <div class="sharedaddy"><h3>dropshare</h3></div><div id="jp-relatedposts">${paragraphs("droprelated")}</div></div>
    <footer>dropfiling</footer></article>
    <div id="comments"><ol>${times(40, () => `<li class="comment">${paragraphs("dropcomment")}</li>`)}</ol></div></div>
    <div id="secondary" class="widget-area">${paragraphs("dropwidget")}</div></div>`,

  "an Elementor page": `<title>Services</title><div class="elementor-location-header">${menu("dropmenu")}</div>
    <div class="elementor"><div class="elementor-element elementor-widget elementor-widget-heading"><h1>keeptitle</h1></div>
    ${times(4, (n) => `<section class="elementor-section"><div class="elementor-widget elementor-widget-icon-box"><div class="elementor-widget-container"><h3>keephead${n}</h3>${paragraphs(`keep${n}`)}</div></div></section>`)}
    </div><div class="elementor-location-footer">${paragraphs("dropfooter")}</div>`,

  "a Jimdo page": `<title>Über uns - garten</title><body class="body cc-page j-m-gallery-styles">
    <div id="cc-inner" class="cc-content-parent"><div class="jtpl-main cc-content-parent">
    <div class="jtpl-navigation">${menu("dropmenu")}</div><div id="content_area"><div id="cc-matrix-1">
    <div class="j-module n j-header"><h1>Über uns keeptitle</h1></div>
    <div class="j-module n j-text">${paragraphs("keepa")}</div>
    <div class="j-module n j-textWithImage"><div class="cc-m-textwithimage-inline-rte"><p>keepb am Samstag</p></div></div>
    </div></div><div class="jtpl-sidebar"><div class="j-module n j-text">${paragraphs("dropsidebar")}</div></div>
    <div id="contentfooter"><a href="/about/">dropimprint</a></div></div></div>
    <div class="cc-individual-cookie-settings" id="cookie-settings">${paragraphs("dropcookie", "dropcookie")}</div>`,

  "a Wix page": `<title>Bees | Garden</title><div id="SITE_CONTAINER"><div id="masterPage" class="mesh-layout">
    <header id="SITE_HEADER"><h1 class="font_0">dropname</h1>${menu("dropmenu")}</header>
    <main id="PAGES_CONTAINER"><div id="SITE_PAGES"><section id="comp-a" class="wixui-section">
    <div class="HcOXKn wixui-rich-text"><h2><span class="wixui-rich-text__text">Bees keeptitle</span></h2></div>
    <div class="HcOXKn wixui-rich-text">${paragraphs("keepa", "keepb", "keepc")}<p><span class="wixGuard">&#8203;</span></p></div>
    </section><section id="comp-b" class="wixui-section"><div class="HcOXKn wixui-rich-text">${paragraphs("keepd")}</div>
    </section></div></main><footer id="SITE_FOOTER">dropfooter</footer></div></div>`,

  "a table layout with unclosed tags": `<TITLE>Unser Verein</TITLE><BODY BGCOLOR=white><TABLE><TR><TD COLSPAN=2><IMG SRC=a.gif>
    <TR><TD WIDTH=120>${times(7, (n) => `<A HREF=s${n}.htm>dropmenu ${n}</A><BR>`)}</TD>
    <TD><FONT FACE=Arial><B>Unser Verein</B><BR><BR>${prose("keepa")}<BR><BR>${prose("keepb")}<P>keepc seit 1920
    </TD></TR><TR><TD COLSPAN=2><A HREF=i.htm>dropimprint</A></TABLE>`,

  "a body wrapped in a form": `<title>Office</title><a href="#c">dropskip</a><form id="aspnetForm" method="post">
    <div id="nav">${menu("dropmenu")}</div><div id="c">${paragraphs("keepa", "keepb")}</div>
    <label>droplabel</label><select><option>dropoption</select><div id="footer">dropfooter</div></form>`,

  "a tiny body wrapped in a form": `<form><nav>dropmenu</nav><p>Closed on keepmonday.</p><footer>dropfooter</footer></form>`,

  "a product page": `<title>Spade keeptitle – Shop</title><meta property="og:type" content="product">
    <div class="announcement-bar">dropshipping over $50</div><header>${menu("dropmenu")}</header>
    <main><div class="breadcrumbs">dropcrumb</div><section class="product"><div class="product__info">
    <h1>Spade keeptitle</h1><div class="price">$49 keepprice</div>
    <form action="/cart/add"><label>dropquantity</label><button>dropcart</button></form>
    <div class="product__description">${paragraphs("keepa")}<ul><li>keepsteel blade</li><li>Ash handle</li></ul></div>
    <div class="accordion"><h3><button aria-expanded="false">keepcare</button></h3>
    <div class="accordion__panel" hidden>${paragraphs("keepb")}</div></div>
    <table><tr><th>keepweight</th><td>1.9 kg</td></tr></table></div></section>
    <section><h2>You may also like</h2>
    ${times(4, (n) => `<div class="card"><h3><a href="/p${n}">dropproduct ${n}</a></h3><span>$${n}0</span></div>`)}</section>
    <div id="reviews">${paragraphs("dropreview", "dropreview", "dropreview")}</div></main><footer>dropfooter</footer>`,

  "a shop's category": `<title>Tools keeptitle</title><header>${menu("dropmenu")}</header><div id="content">
    <h1>Tools keeptitle</h1><p>Everything for the keepintro garden.</p><div class="filters">${menu("dropfilter")}</div>
    <ul class="products">${times(12, (n) => `<li class="product"><a href="/p${n}"><h2>Forged dropspade${n}</h2></a><span class="price">$${n}</span><a class="button" href="?add=${n}">dropcart</a></li>`)}</ul>
    <div class="pagination">droppages</div></div><div class="site-footer">${paragraphs("dropfooter")}</div>`,

  "a phpBB thread": `<title>Slugs keeptitle - Forum</title><body id="phpbb" class="section-viewtopic"><div id="wrap">
    <div class="navbar">${menu("dropmenu")}</div><div id="page-body"><h2 class="topic-title"><a href="t">Slugs keeptitle</a></h2>
    ${times(4, (n) => `<div id="p${n}" class="post has-profile bg${n % 2}"><div class="inner"><dl class="postprofile"><dt>dropuser</dt></dl><div class="postbody"><h3><a href="#p${n}">Re: dropsubject</a></h3><p class="author">dropdate</p><div class="content">${n === 3 ? "keep3 thanks" : prose(`keep${n}`).repeat(n === 1 ? 20 : 1)}</div><div class="signature">dropsignature</div></div></div></div>`)}
    </div><div id="page-footer">dropfooter</div></div>`,

  "a XenForo thread": `<html id="XF"><title>Slugs keeptitle | Forum</title>
    <script type="application/ld+json">{"@type":"DiscussionForumPosting"}</script><nav>${menu("dropmenu")}</nav>
    <div class="p-body"><div class="p-body-header"><h1>Slugs keeptitle</h1></div><div class="p-body-main p-body-main--withSidebar">
    <div class="p-body-content"><div class="block-body">
    ${times(3, (n) => `<article class="message message--post"><section class="message-user">dropuser</section><div class="message-main"><header class="message-attribution">dropdate</header><article class="message-body"><div class="bbWrapper">${prose(`keep${n}`)}</div></article><aside class="message-signature">dropsignature</aside></div></article>`)}
    </div></div><div class="p-body-sidebar">${paragraphs("dropsidebar")}</div></div></div>`,

  "a Discourse thread, which stands inside noscript": `<title>Slugs keeptitle - Forum</title>
    <meta name="generator" content="Discourse 3"><script src="app.js"></script><section id="main"></section>
    <noscript><header><a href="/">dropname</a></header><div id="main-outlet" role="main"><h1><a href="/t/1">Slugs keeptitle</a></h1>
    ${times(3, (n) => `<div class="topic-body crawler-post"><div class="crawler-post-meta">dropuser</div><div class="post">${paragraphs(`keep${n}`)}</div></div>`)}
    </div><footer>dropfooter</footer></noscript>`,

  "a question whose answers are called comments": `<title>Slugs keeptitle</title>
    <div itemscope itemtype="https://schema.org/QAPage"><h1>Slugs keeptitle</h1><div class="question">${paragraphs("keepq")}</div>
    <div class="comments">${times(5, (n) => `<div class="comment"><span>dropuser</span><div class="comment-body">${paragraphs(`keep${n}`)}</div></div>`)}</div></div>`,

  "a forum's list of topics": `<body class="forum"><nav>${menu("dropmenu")}</nav><h1>Vegetables keeptitle</h1><table>
    ${times(15, (n) => `<tr><td><a href="/t${n}">What eats my droptopic${n} at night?</a></td><td>${n} replies</td></tr>`)}</table>`,

  "a blog's start page": `<title>Garden</title><header><h1>Garden</h1>dropslogan</header><main>
    ${times(6, (n) => `<article class="post"><h2><a href="/${n}">About drophead${n}</a></h2>${paragraphs(`drop${n}`)}<a href="/${n}">Read more</a></article>`)}
    </main><aside>${paragraphs("dropaside")}</aside>`,

  "a list of events below an introduction": `<title>Events</title><div class="menu">${menu("dropmenu")}</div><div>
    <h1>Events keeptitle</h1>${paragraphs("keepintro", "keepmore", "keepyet", "keepagain")}<div class="grid">
    ${times(12, (n) => `<div class="card"><a href="/e${n}"><h3>Evening of dropevent${n}</h3></a>${paragraphs(`drop${n}`)}</div>`)}</div></div>`,

  "a start page made of sections": `<title>Garden care</title><nav>${menu("dropmenu")}</nav><main>
    <section class="hero"><h1>keeptitle</h1><p>Gardens that keepslogan</p></section>
    <section class="features">${times(3, (n) => `<div class="col"><h3>keepfeature${n}</h3><p>Done in a day.</p></div>`)}</section>
    <section class="story">${paragraphs(..."abcdefghijklmnop".split("").map((letter) => `keep${letter}`))}</section>
    <section class="faq"><details><summary>keepquestion?</summary>${paragraphs("keepanswer")}</details></section></main>`,

  "a ten-best article": `<title>Best spades</title><meta property="og:type" content="article"><article><h1>Best spades</h1>
    <div class="entry-content">${paragraphs("keepa", "keepb", "keepc")}
    ${times(5, (n) => `<div class="pick"><h2><a href="https://shop.example/${n}">keepname${n}</a></h2>${paragraphs(`keep${n}`, "fine")}</div>`)}</div></article>`,

  "a manual": `<title>Syntax keeptitle — Manual</title><div class="sphinxsidebar">${menu("dropmenu")}</div>
    <div class="body" role="main"><section id="syntax"><h1>Syntax keeptitle<a class="headerlink" href="#syntax">droppilcrow</a></h1>
    ${paragraphs("keepa", "keepb")}<section id="comments"><h2>Comments</h2>${paragraphs("keepc")}
    <pre><span class="comment"># keepcode</span></pre></section><section id="sharing"><h2>Sharing</h2>${paragraphs("keepd")}
    <aside class="admonition">keepnote</aside><table><tr><td><a href="f.html">dropfunction</a></td><td>Digs.</td></tr></table>
    </section></section></div><div class="footer">dropfooter</div>`,

  "a grid of products that is named after its filter": `<title>Seeds</title><h1>Seeds keeptitle</h1><div class="filter-results">
    ${times(8, (n) => `<div class="tile"><a href="/p${n}">Runner bean dropseed${n}</a><div>£${n}.99</div></div>`)}</div>`,

  "a page styled by utility classes": `<title>Compost keeptitle | Garden</title><div id="__next"><div class="flex min-h-screen">
    <div class="hidden w-64 lg:block">${menu("dropmenu")}<p>Version dropversion</p></div><div class="flex-1">
    <div class="mb-8"><h1 class="text-3xl">Compost keeptitle</h1></div><div class="prose">${paragraphs("keepa", "keepb", "keepc")}</div></div></div>
    <div class="border-t"><div>${menu("dropfooter")}</div><p>Made with care in dropplace.</p></div></div>`,

  "a Blogger post": `<title>Garden diary: Sowing keeptitle</title><div class="header section"><div class="widget Header">
    <h1 class="title"><a href="https://garten.example/">Garden diary</a></h1></div></div><div class="main section"><div class="widget Blog">
    <div class="post hentry"><h3 class="post-title entry-title">Sowing keeptitle</h3>
    <div class="post-body entry-content">${prose("keepa")}<br><br>${prose("keepb")}</div><div class="post-footer">dropauthor</div></div>
    <div class="comments" id="comments">${paragraphs("dropcomment")}</div></div></div>
    <div class="sidebar section"><div class="widget Profile">${paragraphs("dropprofile", "dropprofile", "dropprofile")}</div></div>`,

  "a wiki": `<title>Compost keeptitle - Garden wiki</title><div id="content" role="main"><h1>Compost keeptitle</h1>
    <div class="mw-parser-output"><table class="infobox"><tr><th>keepkind</th><td><a href="/s">dropsoil</a></td></tr></table>
    ${paragraphs("keepa")}<div id="toc" class="toc">${menu("dropcontents")}</div>
    <h2><span class="mw-headline" id="Related_methods">keepheading</span><span class="mw-editsection">[dropedit]</span></h2>
    ${paragraphs("keepb", "keepc")}</div></div><div id="mw-navigation">${menu("dropmenu")}</div>`,

  "a board of short job offers": `<title>Jobs</title><div class="top">${menu("dropmenu")}</div><div class="wrap"><h1>Jobs keeptitle</h1>
    <ul>${times(10, (n) => `<li><h3><a href="/j${n}">Gardener dropjob${n}</a></h3><span>droptown${n}</span><time>2 days ago</time></li>`)}</ul></div>
    <div class="bottom">${menu("dropfooter")}</div>`,

  "a restaurant's menu": `<title>Speisekarte</title><nav>${menu("dropnav")}</nav><main><h1>Speisekarte</h1><div class="menu">
    ${times(12, (n) => `<div class="menu-item"><h3>keepdish${n}</h3><p>mit Kartoffeln und Salat</p><span>${n},50 €</span></div>`)}</div></main>`,
};

test.each(Object.entries(SITES))("the main text of %s", (_, html) => {
  const { text, obstacle } = parse(html);
  const wanted = new Set(html.match(/keep\w+/g));
  expect(new Set(text.match(/(?:keep|drop)\w+/g))).toEqual(wanted);
  expect(obstacle).toBeUndefined();
});

test.each([
  ["nav", (text) => `<nav>${text}</nav>`],
  ["header", (text) => `<header><h1>Club</h1>${text}</header>`],
  ["footer", (text) => `<footer>${text}</footer>`],
  ["login form", (text) => `<form>${text}<input type="password"></form>`],
  ["aside", (text) => `<aside>${text}</aside>`],
  ["cookie notice", (text) => `<div class="cookie-banner">${text}</div>`],
])("a tiny page leaves out its %s, even where that is longer", (_, wrap) => {
  for (const furniture of ["<p>Furniture</p>", paragraphs("one", "two")]) {
    expect(page(`${wrap(furniture)}<p>Open today.</p>`, "<title>Club</title>").text).toBe("Open today.");
  }
});
