name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  downloads:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v6
      - uses: mamba-org/setup-micromamba@v2
      - name: Install NSIS
        run: sudo apt-get update && sudo apt-get install -y nsis
      - name: Check that the tag names this version
        run: test "$GITHUB_REF_NAME" = "v$(uv version --short)"
      - name: Test with the versions that the downloads will name
        run: bash .ci/run quick
      - name: Build
        run: |
          installers/build windows
          installers/build mac
          installers/build linux
      - name: Attach the downloads to the tag
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber

  open-on-a-mac:
    needs: downloads
    runs-on: macos-latest
    steps:
      - name: Fetch the download
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --pattern '*-Mac.zip'
          unzip -q ./*-Mac.zip
      - name: Open it, stop it, and open it again
        run: |
          answers() { curl -fsS --retry 90 --retry-delay 2 --retry-all-errors http://127.0.0.1:8000/health/; }
          for _ in first second; do
            open --env BUNCO_HOST=127.0.0.1 "Bunco Night.app" --args --no-browser
            answers && sleep 30 && curl -fsS http://127.0.0.1:8000/health/ || exit 1
            "$HOME/Library/Application Support/bunco-night-program"/version-*/bin/python -m bunco_night.launcher --stop
          done

  browser-edition:
    # So that a tag that fails its check publishes nothing.
    needs: downloads
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v6
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Build
        run: installers/build web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/web
      - id: publish
        uses: actions/deploy-pages@v4
