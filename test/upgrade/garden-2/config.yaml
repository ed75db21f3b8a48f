name: Erlenbrück
description:
  en: Search the clubs, blogs and archives of an invented small town.
  de: Die Suche für Vereine, Blogs und Archive einer erfundenen Kleinstadt.
url: http://localhost:4321/
repository: example/findling
maintainers: [1001]
languages: [en, de]
operator:
  name: Bürgernetz Erlenbrück e. V.
  address: Markt 1, 12345 Erlenbrück
  email: suche@erlenbrueck.example
