# The crawl's data on the branch crawl-data holds other people's words. Push protection would refuse all of it for one
# text that looks like a token.
paths-ignore:
  - "*.jsonl"
