name: Crawl

# The schedule is in schedule.yml.
on:
  workflow_call:
    inputs:
      daily:
        description: Read only robots.txt, feeds, sitemaps and what they announce
        type: boolean
        default: false
    secrets:
      FINDLING_MODEL_KEY:
        required: false
  workflow_dispatch:
    inputs:
      only-changed:
        description: Crawl only new and changed sites
        type: boolean
        default: false
  push:
    branches: [main, master]

permissions: {}

# The group is held until the crawl is published, so the next one plans with its data.
concurrency:
  group: crawl
  queue: max

jobs:
  plan:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    outputs:
      shards: ${{ steps.plan.outputs.shards }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          # The branch as it is when this job starts, and not the commit that started the run.
          ref: ${{ github.event.repository.default_branch || github.ref }}
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          cache: npm
      - run: npm ci --ignore-scripts --omit=dev --no-audit --no-fund
      - id: plan
        run: node bin/findling.js workflow plan
        env:
          ONLY_CHANGED: ${{ github.event_name == 'push' || inputs.only-changed }}
          DAILY: ${{ inputs.daily }}
          CRAWL_JOBS: ${{ vars.CRAWL_JOBS }}
          GITHUB_TOKEN: ${{ github.token }}
      - if: steps.plan.outputs.shards != '[]'
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: handover-plan
          path: handover
          retention-days: 1
          overwrite: true
          if-no-files-found: error

  crawl:
    needs: plan
    if: needs.plan.outputs.shards != '[]'
    runs-on: ubuntu-latest
    timeout-minutes: 350
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch || github.ref }}
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          cache: npm
      - run: npm ci --ignore-scripts --omit=dev --no-audit --no-fund
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: handover-plan
          path: handover
      - run: node bin/findling.js workflow crawl "$SHARD" --budget 5h
        timeout-minutes: 330
        env:
          SHARD: ${{ matrix.shard }}
          GITHUB_TOKEN: ${{ github.token }}
          FINDLING_MODEL_KEY: ${{ secrets.FINDLING_MODEL_KEY }}
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: handover-shard-${{ matrix.shard }}
          path: |
            handover
            !handover/plan.json
          retention-days: 1
          overwrite: true
          if-no-files-found: error

  publish:
    needs: [plan, crawl]
    # After a failure too: the other shards are published, and the operator is told.
    if: ${{ !cancelled() && needs.plan.outputs.shards != '[]' }}
    uses: ./.github/workflows/publish.yml
    with:
      after-crawl: true
    permissions:
      contents: write
      pages: write
      id-token: write
      issues: write
      actions: read
