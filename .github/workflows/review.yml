# Reviews what a pull request changes in data/. docs/review.md says what a green check proves.
name: Review

on: pull_request

permissions:
  contents: read

concurrency:
  group: review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    # request.yml has reviewed its own pull requests, for the author of the issue.
    if: github.event.pull_request.user.login != 'github-actions[bot]'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      # GitHub's trial merge and its parents. The first parent is the base as it is now, however old the branch is.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          path: request
          fetch-depth: 2
          persist-credentials: false

      # Side by side, so that Node never looks for a module among the request's files.
      - name: Put the base beside the request
        run: |
          git -C request worktree add --detach ../base HEAD^1
          git -C request diff --name-only --no-renames --ignore-submodules=none -z HEAD^1 HEAD > changed-files
          mkdir -p base/data

      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          package-manager-cache: false

      - name: Install the base's dependencies
        working-directory: base
        run: npm ci --ignore-scripts --omit=dev --no-audit --no-fund

      # Lets the review say when a removal matches no stored page. It works without, as before the first crawl.
      - name: Fetch the stored pages if a removal changes
        working-directory: base
        continue-on-error: true
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: if grep -qz '^data/removals/' ../changed-files; then node bin/findling.js pull; fi

      - name: Review the request with the base's code
        working-directory: base
        env:
          AUTHOR_ID: ${{ github.event.pull_request.user.id }}
        run: >-
          node bin/findling.js check --data ../request/data --base data
          --author-id "$AUTHOR_ID" --changed-files ../changed-files
