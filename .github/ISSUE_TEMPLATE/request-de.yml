name: Antrag zu einer Website
description: Eine Website vorschlagen, beanspruchen oder entfernen, oder Seiten ausschließen. Die Seite „Ihre Website“ der Suche füllt dies aus.
title: Antrag zu einer Website
body:
  - type: markdown
    attributes:
      value: |
        Drücken Sie **Create**. Die Antwort erscheint nach wenigen Minuten im Issue.

        **Dieses Issue ist und bleibt öffentlich.** Geht es um Daten einer Person, schließen Sie diese Seite und schreiben Sie dem Betreiber eine E-Mail.
  - type: textarea
    id: request
    attributes:
      label: Antrag
      description: Ist das Feld leer, gehen Sie zur Seite „Ihre Website“ der Suche. Sie schreibt den Antrag für Sie.
      render: text
    validations:
      required: true
