# Copy this to .github/workflows/balance.yml. It expects lethality among the project's devDependencies, and scenarios
# in balance/.
name: Balance

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# A new push stops the run before it, so that an old result never replaces a newer comment.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # Shows what the pull request does to every scenario. Add --fail-over 5% to make a large move fail the job.
  compare:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with: { fetch-depth: 0, persist-credentials: false }
      - uses: actions/setup-node@v7
        with: { node-version: lts/*, cache: npm }
      - run: npm ci
      # GitHub checks out the pull request merged into its base branch, so the first parent is that branch.
      - run: npx lethality compare balance --since HEAD^1 --out balance-change
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('balance-change/summary.md') != '' }}
        run: cat balance-change/summary.md >> "$GITHUB_STEP_SUMMARY"
      # A fork's token cannot comment, so its pull request has only the step summary.
      - name: Keep one comment up to date
        if: ${{ !cancelled() && hashFiles('balance-change/summary.md') != '' && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          ISSUES: repos/${{ github.repository }}/issues
          NUMBER: ${{ github.event.pull_request.number }}
          MARK: <!-- lethality -->
        run: |
          { echo "$MARK"; cat balance-change/summary.md; } > comment.md
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id'
          id=$(gh api --paginate "$ISSUES/$NUMBER/comments" --jq "$ours" | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$ISSUES/comments/$id" --field body=@comment.md
          else
            gh api --silent "$ISSUES/$NUMBER/comments" --field body=@comment.md
          fi
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        # The hidden .lethality-files lets a later command write over a downloaded report.
        with: { name: balance-change, path: balance-change, if-no-files-found: ignore, include-hidden-files: true }

  # Fails if an expectation does not hold. Leave this job out if no scenario has an `expect`.
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: lts/*, cache: npm }
      - run: npm ci
      - run: npx lethality check balance --out balance-check
      - name: Show the verdicts
        if: ${{ !cancelled() && hashFiles('balance-check/summary.md') != '' }}
        run: cat balance-check/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with: { name: balance-check, path: balance-check, if-no-files-found: ignore, include-hidden-files: true }

  # One long run, started by hand and shared among four machines.
  shard:
    if: github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: lts/*, cache: npm }
      - run: npm ci
      - run: npx lethality run balance/journey.yaml --trials 20000000 --shard ${{ matrix.shard }}/${{ strategy.job-total }} --out shard
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shard/results.json

  merge:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: lts/*, cache: npm }
      - run: npm ci
      - uses: actions/download-artifact@v8
        with: { pattern: shard-*, path: shards }
      - run: npx lethality merge shards --out journey
      - uses: actions/upload-artifact@v7
        with: { name: journey, path: journey, include-hidden-files: true }
