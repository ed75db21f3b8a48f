name: Publish

on:
  push:
    branches: [main, master]
  workflow_dispatch:
  workflow_call:
    inputs:
      after-crawl:
        description: The run's artifacts hold a crawl
        type: boolean
        default: false

permissions: {}

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    # One job from reading to deploying, so that nothing older is ever published after something newer.
    concurrency:
      group: publish
      queue: max
    permissions:
      contents: write # the branches crawl-data and deployment
      pages: write
      id-token: write # proves to Pages where the deployment comes from
      issues: write # the operator's issue
      actions: read # whether the schedule is enabled
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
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
      - if: inputs.after-crawl
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: handover-*
          merge-multiple: true
          path: handover
      - id: join
        run: node bin/findling.js workflow join
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - if: steps.join.outputs.ready == 'true'
        run: node bin/findling.js workflow build
      - id: upload
        if: steps.join.outputs.ready == 'true'
        uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          # A second attempt of the run cannot upload under the same name.
          name: pages-${{ github.run_attempt }}
          path: dist
          retention-days: 1
      - id: deploy
        if: steps.join.outputs.ready == 'true'
        run: node bin/findling.js workflow deploy
        env:
          ARTIFACT_ID: ${{ steps.upload.outputs.artifact_id }}
          GITHUB_TOKEN: ${{ github.token }}
      - if: ${{ !cancelled() }}
        run: node bin/findling.js workflow report
        env:
          JOB_STATUS: ${{ job.status }}
          CAUSE: ${{ steps.join.outputs.cause || steps.deploy.outputs.cause }}
          AFTER_CRAWL: ${{ inputs.after-crawl }}
          MISSED: ${{ steps.join.outputs.missed }}
          PAGE_URL: ${{ steps.deploy.outputs.page_url }}
          GITHUB_TOKEN: ${{ github.token }}
