version: 2
updates:
  - package-ecosystem: npm
    directory: /
    schedule:
      interval: monthly
    # A release that was tampered with is mostly withdrawn within days.
    cooldown:
      default-days: 7
    groups:
      minor:
        update-types: [minor, patch]
    ignore:
      # These follow the Node version of the workflows.
      - dependency-name: node
        update-types: ["version-update:semver-major"]
      - dependency-name: "@types/node"
        update-types: ["version-update:semver-major"]
      # It describes the oldest browsers that are supported.
      - dependency-name: "@types/web"
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: monthly
    cooldown:
      default-days: 7
    groups:
      actions:
        patterns: ["*"]
