# After 60 days without activity GitHub disables a workflow that has a schedule, with all its other triggers.
# So the schedule stands alone here, and a merge goes on starting Crawl and Publish.
name: Schedule

on:
  schedule:
    # Sunday: the weekly crawl.
    - cron: "23 2 * * 0"
    # The other days: ends at once, unless the config says "daily: true". To change the time, change it below too.
    - cron: "23 2 * * 1-6"

permissions: {}

jobs:
  crawl:
    uses: ./.github/workflows/crawl.yml
    with:
      daily: ${{ github.event.schedule == '23 2 * * 1-6' }}
    secrets:
      FINDLING_MODEL_KEY: ${{ secrets.FINDLING_MODEL_KEY }}
    # The most that a job of crawl.yml or publish.yml may ask for.
    permissions:
      contents: write
      pages: write
      id-token: write
      issues: write
      actions: read
