# The manual as a site. Zensical builds it, and reads MkDocs' settings.
site_name: widget2048
site_description: The game 2048 as a Jupyter widget, with lessons on array algorithms
site_dir: build/manual
use_directory_urls: false

theme:
  font: false # so that no reader's browser calls another host
  features: [content.code.copy, navigation.sections, search.highlight]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default }
    - { media: "(prefers-color-scheme: dark)", scheme: slate }

extra_css: [manual.css]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_section_style: list
            heading_level: 3
            merge_init_into_class: true
            show_root_heading: true # or a name has no signature; manual.css hides this heading
            show_root_full_path: false
            show_signature_annotations: true
            inherited_members: true
            members_order: source
            show_bases: false
            show_source: false
            separate_signature: true

nav:
  - index.md
  - Tutorials:
      - tutorials/play.md
      - tutorials/lab.md
      - tutorials/ci.md
  - Playing:
      - playing.md
      - dashboards.md
      - game.md
      - saves.md
      - bots.md
  - Teaching:
      - teaching.md
      - checking.md
      - exercises.md
      - cost.md
      - marking.md
      - site.md
  - Validating:
      - validating.md
  - Look up:
      - reference.md
      - limits.md
      - formats.md
      - performance.md
  - Contributing:
      - architecture.md
      - developing.md
