site_name: mswp
site_description: A perfect Minesweeper solver for any graph
site_dir: build/site
use_directory_urls: false
strict: true
exclude_docs: "*.py"

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: readthedocs
  highlightjs: false
  navigation_depth: 2

extra_css: [site.css]

markdown_extensions:
  - toc: { permalink: true, toc_depth: 2 }
  - pymdownx.highlight: { noclasses: true }
  - pymdownx.superfences

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_section_style: list
            docstring_options: { returns_multiple_items: false, returns_named_value: false }
            filters: ["!^_", "^__call__$"]
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_labels: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            line_length: 88

nav:
  - Tutorials:
      - index.md
      - python.md
      - sharing-levels.md
      - plugins.md
      - writing-rules.md
  - Guides:
      - analyse.md
      - screenshots.md
      - explanations.md
      - solve.md
      - workbench.md
      - play.md
      - review.md
      - generate.md
      - variants.md
      - pictures.md
      - simulate.md
      - replay.md
  - Reference:
      - cli.md
      - gallery.md
      - formats.md
      - levels.md
      - rules.md
      - glossary.md
  - API reference:
      - api-boards.md
      - api-solving.md
      - api-files.md
      - api-plugins.md
  - How it works:
      - how-it-works.md
      - figures.md
      - architecture.md
