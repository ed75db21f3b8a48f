<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
  <channel>
    <title>Radtouren im Erletal</title>
    <link>http://radtouren.example/</link>
    <description>Neue Touren</description>
    <item>
      <title>Radfahren im Winter</title>
      <link>http://radtouren.example/winter/</link>
      <pubDate>Sat, 28 Nov 2026 00:00:00 GMT</pubDate>
    </item>
    <item>
      <title>Über den Krähenberg zur Sternwarte</title>
      <link>http://radtouren.example/bergrunde/</link>
      <pubDate>Sat, 26 Sep 2026 00:00:00 GMT</pubDate>
    </item>
    <item>
      <title>Mit Kindern auf der alten Bahntrasse</title>
      <link>http://radtouren.example/bahntrasse/</link>
      <pubDate>Sat, 18 Jul 2026 00:00:00 GMT</pubDate>
    </item>
    <item>
      <title>Der Flussradweg bis zur Mündung</title>
      <link>http://radtouren.example/flussradweg/</link>
      <pubDate>Sat, 09 May 2026 00:00:00 GMT</pubDate>
    </item>
  </channel>
</rss>
