# Turns an issue from the owners' form into a pull request, and answers in the issue. See docs/review.md.
name: Request

on:
  issues:
    types: [opened, edited]
  issue_comment:
    types: [created]
  # Started by this workflow when a merge has changed a file that a waiting request changes too.
  workflow_dispatch:
    inputs:
      issue:
        description: The number of an issue whose pull request is to be made anew
        required: true

permissions: {}

# One person's events wait for each other, so that a flood of them takes a single place in the queues below.
concurrency:
  group: request-by-${{ github.event.sender.id }}
  queue: max

jobs:
  # Fetches from a stranger's site, and so cannot write.
  look:
    # This only saves starting a runner. Both jobs decide by the ids whose words count. `author_association`
    # would not do: it calls a maintainer whose membership is private a CONTRIBUTOR.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      (!github.event.issue.pull_request && github.event.issue.state == 'open' &&
      contains(github.event.issue.body, 'findling-request:') &&
      (startsWith(github.event.comment.body, '/retry') ||
      (github.event_name == 'issues' && github.event.sender.id == github.event.issue.user.id)))
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency:
      group: request-look
      queue: max
    permissions:
      contents: read
      issues: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          # The branch as it is when this job starts, and not as it was when the issue was written.
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          # What a stranger starts must not save a cache that other jobs restore.
          package-manager-cache: false
      - run: npm ci --ignore-scripts --omit=dev --no-audit --no-fund
      - run: node bin/findling.js issue look
        # Ends before the job does, so that the author gets an answer.
        timeout-minutes: 6
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: evidence
          path: handover
          retention-days: 1
          overwrite: true
          if-no-files-found: error

  # Writes, and so fetches from no site.
  answer:
    needs: look
    if: ${{ !cancelled() && needs.look.result != 'skipped' }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    # One at a time, so that each request changes the files as the last one left them.
    concurrency:
      group: request-answer
      queue: max
    permissions:
      contents: write # the request's branch, and the merge
      pull-requests: write
      issues: write
      statuses: write # the check "review"
      actions: write # starts Publish, Crawl and this workflow
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci --ignore-scripts --omit=dev --no-audit --no-fund
      - if: needs.look.result == 'success'
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: evidence
          path: handover
      - run: node bin/findling.js issue answer
        env:
          GITHUB_TOKEN: ${{ github.token }}
