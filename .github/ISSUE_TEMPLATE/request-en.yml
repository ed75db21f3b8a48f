name: A request about a site
description: Suggest, claim or remove a site, or exclude pages. The page "Your site" on the search site fills this in.
title: A request about a site
body:
  - type: markdown
    attributes:
      value: |
        Press **Create**, and an answer appears in the issue within a few minutes.

        **This issue is public and stays public.** If it is about a person's data, close this page and e-mail the operator.
  - type: textarea
    id: request
    attributes:
      label: Request
      description: If this is empty, go to the page "Your site" on the search site, which writes the request for you.
      render: text
    validations:
      required: true
