# Publishes the lessons as a JupyterLite site, and the manual beside them.
# In a fork, choose Settings > Pages > GitHub Actions.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: site

jobs:
  build:
    if: github.event_name == 'workflow_dispatch' || github.event.repository.has_pages
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install ".[site,manual]"
      - run: widget2048 lite site
      - run: zensical build --strict
      - run: mv build/manual site/manual
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}lab/index.html?path=play.ipynb
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
