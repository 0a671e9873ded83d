# For MkDocs and Zensical alike. The Python tags are functions of grader/mrlab/site/, which gathers
# docs/, the course's labs and the generated references in build/. Edit nothing there.
site_name: !!python/object/apply:mrlab.site.title []
site_description: Learn MapReduce by writing Hadoop Streaming jobs in Python.
docs_dir: !!python/object/apply:mrlab.site.pages
  - build/mrlab-pages
  - !!python/name:mrlab.cli.app.app ""
watch: !!python/object/apply:mrlab.site.sources []

nav:
  - Home: index.md
  - Start here: start.md
  - Concepts:
      - concepts/code-to-data.md
      - concepts/mapreduce.md
      - concepts/streaming.md
      - concepts/hdfs.md
      - concepts/yarn.md
      - concepts/other-tools.md
  - The cluster: tour.md
  - Labs: !!python/object/apply:mrlab.site.lab_pages []
  - Notebook: notebook.md
  - Help:
      - troubleshooting.md
      - diagnoses.md
      - trace.md
  - Instructors:
      - instructors/index.md
      - instructors/course.md
      - instructors/write-a-lab.md
      - instructors/grading.md
      - instructors/isolation.md
      - instructors/gradescope.md
      - instructors/real-cluster.md
      - instructors/site.md
      - instructors/editor.md
  - Reference:
      - reference/commands.md
      - reference/checks.md
      - reference/streaming.md
      - reference/differences.md
      - reference/cluster.md
      - reference/architecture.md
      - reference/benchmarks.md

theme:
  name: material
  font: false # The reader's own fonts: the site asks nothing of another host.
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features:
    - content.code.copy
    - content.tabs.link
    - navigation.footer
    - navigation.sections
    - navigation.tabs
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to light}

extra_css: [assets/site.css]
extra_javascript: [{path: assets/editor/editor.js, type: module}]

plugins: [search]

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - tables
  - toc: {permalink: true}
  - pymdownx.highlight
  - pymdownx.tabbed: {alternate_style: true}
  - pymdownx.superfences:
      preserve_tabs: true
      custom_fences:
        - {name: math, class: formula, format: !!python/name:mrlab.site.formulas.render ""}

validation:
  absolute_links: warn
  anchors: warn
  unrecognized_links: warn
